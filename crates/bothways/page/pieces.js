// The canvas that is drawn anew in every frame: the pieces, and marks that must lie above them.

import { LOOK } from "./look.js";
import { isPresent } from "./scene.js";

/** @import { Pen } from "./pen.js" */
/** @import { Point, Track } from "./scene.js" */
/** @import { View } from "./main.js" */

/** In a crowd, agents that have arrived fade to this, so that those under way stand out. */
const ARRIVED_OPACITY = 0.4;
/** Pixels from a piece's centre within which a click always selects it. */
const CLICK_REACH = 10;

/**
 * @param {Pen} pen
 * @param {View} view
 */
export function drawPieces(pen, view) {
  const { scene, theme, shown, selected, player } = view;
  const { time } = player;
  const present = scene.tracks.filter((track) => isPresent(scene, track, time));
  const focused = shown.focus ? scene.focus.tracks.map((index) => scene.tracks[index]) : [];
  const marked = new Set([...focused, selected]);
  // Over a heat map the pieces shrink to dots, so that the cells' colours show.
  const radius = shown.heat ? Math.max(pen.radius / 2.5, 1.2) : pen.radius;

  pen.clear();
  if (!scene.crowded) {
    for (const track of present.filter(({ arrival }) => time - LOOK.tail < arrival)) {
      pen
        .line(track.route(Math.max(time - LOOK.tail, 0), time))
        .stroke(track.colour, radius, LOOK.tailTint);
    }
  }
  const fading = scene.crowded && time < player.stepEnds[player.lastStep];
  // A piece in the air passes over the others.
  const aloft = present.filter((track) => track.jumps(Math.floor(time)));
  for (const track of [...present, ...aloft]) {
    const arrived = fading && time >= track.arrival;
    pen.circle(track.position(time), radius);
    pen.fill(shown.heat ? theme.ink : track.colour, arrived ? ARRIVED_OPACITY : 1);
    if (!shown.heat)
      pen.label(track.position(time), track.label, arrived ? theme.ink : track.contrast);
  }
  for (const track of present.filter((track) => marked.has(track))) {
    const singledOut = track === selected || scene.focus.trips.length > 0;
    const size = singledOut ? pen.boldRadius : pen.radius;
    pen.circle(track.position(time), size).fill(track.colour);
    pen
      .circle(track.position(time), size)
      .stroke(theme.ink, Math.max(size / 7, singledOut ? 2 : 1));
    pen.label(track.position(time), track.label, track.contrast);
  }
  if (shown.focus) drawAlarms(pen, view);
}

/**
 * The marks around a bottleneck or a fault.
 * @param {Pen} pen
 * @param {View} view
 */
function drawAlarms(pen, { scene, theme }) {
  const radius = pen.pixels(LOOK.alarm);
  const width = pen.pixels(LOOK.alarmLine);
  for (const cell of scene.focus.rings) {
    pen.circle(cell, radius).stroke(theme.floor, width + 3);
    pen.circle(cell, radius).stroke(theme.alarm, width);
  }
  for (const edge of scene.focus.edges) pen.line(edge);
  pen.stroke(theme.alarm, width);
}

/**
 * The piece under a pixel, or the nearest where pieces are too small to hit.
 * @param {View} view
 * @param {Point} pixel
 * @returns {Track | undefined}
 */
export function pieceAt({ scene, camera, player }, pixel) {
  const [x, y] = camera.toBoard(pixel);
  let reach = Math.max(0.5, CLICK_REACH / camera.scale);
  let nearest;
  for (const track of scene.tracks.filter((track) => isPresent(scene, track, player.time))) {
    const [trackX, trackY] = track.position(player.time);
    const distance = Math.hypot(trackX - x, trackY - y);
    if (distance <= reach) [nearest, reach] = [track, distance];
  }
  return nearest;
}
