// The scene that `render/html.rs` embeds in the page, unpacked.
//
// Time runs in ticks, in each of which a piece makes at most one straight move or jump. A fleet's
// step is one tick; a hop puzzle's move is one tick for each jump in its chain.

import { LAYOUTS } from "./layout.js";
import { Track } from "./track.js";

/** @import { Cell, Point } from "./layout.js" */
/** @import { PackedTrack } from "./track.js" */

/**
 * @typedef {object} Packed
 * @property {string} title
 * @property {"fleet" | "hop"} kind
 * @property {string} status
 * @property {string} headline
 * @property {string} reason
 * @property {number | null} lower_bound
 * @property {number | null} cost That of a valid plan, in the same terms as the bound.
 * @property {[string, string][]} facts
 * @property {keyof typeof LAYOUTS} layout
 * @property {[corner: Point, size: Point]} frame The rectangle that holds the board.
 * @property {boolean} crowded
 * @property {number} width
 * @property {number} height
 * @property {number[]} runs Lengths of alternate runs of floor and wall, row by row.
 * @property {string} lanes Their arrows, row by row, with the numbers of cells between them.
 * @property {Cell[][]} lists The agents' lists of goals.
 * @property {PackedTrack[]} tracks
 * @property {Cell[]} commonGoals Goals that belong to no one piece.
 * @property {number[]} stepEnds The tick at which each step ends; empty when there is no plan.
 * @property {Focus} focus
 */

/**
 * @typedef {object} Focus What the proof or the fault is about.
 * @property {number[]} tracks
 * @property {number[]} trips Those of the tracks whose whole trips are drawn.
 * @property {Point[]} rings
 * @property {Point[][]} edges
 * @property {{cell: Cell, steps: number}[]} prices Over all steps, the dearest cell first.
 * @property {number | null} step
 */

/** @typedef {ReturnType<typeof unpackScene>} Scene */

/** @param {Packed} packed */
export function unpackScene(packed) {
  const walls = new Uint8Array(packed.width * packed.height);
  let at = 0;
  packed.runs.forEach((length, run) => {
    walls.fill(run % 2, at, at + length);
    at += length;
  });
  const { width, height } = packed;
  const layout = LAYOUTS[packed.layout];
  const tracks = packed.tracks.map((track) => new Track(track, layout, packed.lists));
  return {
    ...packed,
    ...layout,
    walls,
    arrows: unpackLanes(packed.lanes),
    tracks,
    focused: new Set(packed.focus.tracks.map((index) => tracks[index])),
    places: [...packed.focus.rings, ...packed.focus.edges.flat()],
    planned: packed.stepEnds.length > 0,
    noun: packed.kind === "hop" ? "Piece" : "Agent",
    unit: packed.kind === "hop" ? "Move" : "Step",
    /** @type {(cell: Cell) => number | undefined} Where a cell of the board is, row by row. */
    indexOf: ([x, y]) => (x >= 0 && y >= 0 && x < width && y < height ? y * width + x : undefined),
    /** @type {(index: number) => Cell} */
    cellOf: (index) => [index % width, Math.floor(index / width)],
  };
}

/** @param {string} lanes */
function unpackLanes(lanes) {
  /** @type {string[]} The arrow of each one-way cell, row by row. */
  const arrows = [];
  for (const [, gap, arrow] of lanes.matchAll(/(\d*)(\D)/g))
    arrows[arrows.length + Number(gap)] = arrow;
  return arrows;
}

/**
 * The piece that makes a move of a hop plan, and the ticks between which it does.
 * @param {Scene} scene
 * @param {number} step
 */
export function moveAt({ tracks, stepEnds }, step) {
  if (step === 0) return undefined;
  const [from, until] = [stepEnds[step - 1], stepEnds[step]];
  const track = tracks.find((track) => `${track.cell(from)}` !== `${track.cell(from + 1)}`);
  return track && { track, from, until };
}
