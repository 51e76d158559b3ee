// How long pieces spend on each cell, as `render/scene/congestion.rs` counts and explains it.

/** @import { Scene } from "./scene.js" */

/** @typedef {ReturnType<typeof countCongestion>} Congestion */

const BUSIEST_NAMED = 5;

/** @param {Scene} scene */
export function countCongestion(scene) {
  const counts = new Uint32Array(scene.width * scene.height);
  const visited = [];
  for (const track of scene.tracks) {
    for (let step = 0; scene.stepEnds[step] < track.arrival; step++) {
      const index = scene.indexOf(track.cell(scene.stepEnds[step]));
      if (index !== undefined && counts[index]++ === 0) visited.push(index);
    }
  }
  const busiest = visited
    .sort((one, other) => counts[other] - counts[one] || one - other)
    .slice(0, BUSIEST_NAMED)
    .map((index) => ({ cell: scene.cellOf(index), count: counts[index] }));
  return { counts, busiest, hottest: busiest[0]?.count ?? 0 };
}
