// The scene that `render/html.rs` embeds in the page, unpacked.
//
// Time runs in ticks, in each of which a piece makes at most one straight move or jump. A fleet's
// step is one tick; a hop puzzle's move is one tick for each jump in its chain.

import { LOOK } from "./look.js";

/** @typedef {[x: number, y: number]} Point In cells, with a cell's centre at whole numbers. */

/**
 * @typedef {object} PackedTrack
 * @property {string} name
 * @property {string} label
 * @property {string} colour
 * @property {string} contrast The colour of its label.
 * @property {Point} start
 * @property {Point} goal
 * @property {string} path
 */

/**
 * @typedef {object} Packed
 * @property {string} title
 * @property {"fleet" | "hop"} kind
 * @property {string} status
 * @property {string} headline
 * @property {string} reason
 * @property {number | null} lower_bound
 * @property {[string, string][]} facts
 * @property {boolean} vanish
 * @property {boolean} crowded
 * @property {number} width
 * @property {number} height
 * @property {number[]} runs Lengths of alternate runs of floor and wall, row by row.
 * @property {PackedTrack[]} tracks
 * @property {number[]} stepEnds The tick at which each step ends; empty when there is no plan.
 * @property {Focus} focus
 */

/**
 * @typedef {object} Focus What the proof or the fault is about.
 * @property {number[]} tracks
 * @property {number[]} trips Those of the tracks whose whole trips are drawn.
 * @property {Point[]} rings
 * @property {Point[][]} edges
 * @property {number | null} step
 */

/** @type {Record<string, Point>} */
const MOVES = { u: [0, -1], d: [0, 1], l: [-1, 0], r: [1, 0], w: [0, 0] };

/** One agent or piece, and where it is at every tick. */
export class Track {
  /** @type {Path2D | undefined} */
  #way;

  /** @param {PackedTrack} packed */
  constructor({ name, label, colour, contrast, start, goal, path }) {
    this.name = name;
    this.label = label;
    this.colour = colour;
    this.contrast = contrast;
    this.start = start;
    this.goal = goal;
    this.cells = unpackPath(path);
    /** The tick of its last move. */
    this.arrival = this.cells.length / 2 - 1;
  }

  /**
   * @param {number} tick
   * @returns {Point}
   */
  cell(tick) {
    const at = 2 * Math.min(tick, this.arrival);
    return [this.cells[at], this.cells[at + 1]];
  }

  /**
   * Where it is drawn at a time that may lie between ticks.
   * @param {number} time
   * @returns {Point}
   */
  position(time) {
    const tick = Math.floor(time);
    const part = time - tick;
    const [x, y] = this.cell(tick);
    const [toX, toY] = this.cell(tick + 1);
    const [dx, dy] = [toX - x, toY - y];
    const swing = this.jumps(tick)
      ? (LOOK.swing * Math.sin(Math.PI * part)) / Math.hypot(dx, dy)
      : 0;
    return [x + dx * part + dy * swing, y + dy * part - dx * swing];
  }

  /**
   * The corners of the way that it goes between two times.
   * @param {number} from
   * @param {number} until
   */
  route(from, until) {
    const end = Math.min(until, this.arrival);
    const points = [this.position(from)];
    for (let time = from; time < end; ) {
      const tick = Math.floor(time);
      time = Math.min(this.jumps(tick) ? time + 1 / LOOK.arcCorners : end, tick + 1, end);
      points.push(this.position(time));
    }
    // A point half-way between its neighbours is no corner.
    return points.filter(([x, y], at) => {
      const [before, after] = [points[at - 1], points[at + 1]];
      return !before || !after || before[0] + after[0] !== 2 * x || before[1] + after[1] !== 2 * y;
    });
  }

  /** Its whole route, ready to draw. */
  get way() {
    this.#way ??= new Path2D(`M${this.route(0, this.arrival).join(" ")}`);
    return this.#way;
  }

  /** @param {number} tick Whether it passes over a cell between this tick and the next. */
  jumps(tick) {
    const { cells } = this;
    const at = 2 * tick;
    return (
      tick < this.arrival &&
      (Math.abs(cells[at + 2] - cells[at]) > 1 || Math.abs(cells[at + 3] - cells[at + 1]) > 1)
    );
  }

  /** The ticks before its arrival after which it is where it was before. */
  waits() {
    const ticks = [];
    for (let at = 2; at < this.cells.length; at += 2) {
      const stays =
        this.cells[at] === this.cells[at - 2] && this.cells[at + 1] === this.cells[at - 1];
      if (stays) ticks.push(at / 2);
    }
    return ticks;
  }
}

/**
 * Reads a path such as `3,4;2rwd`: cells to go straight to, and moves with optional counts.
 * @param {string} path
 */
function unpackPath(path) {
  const cells = [];
  let [x, y] = [0, 0];
  for (const [, toX, toY, count, move] of path.matchAll(/(\d+),(\d+);|(\d*)([udlrw])/g)) {
    if (move === undefined) [x, y] = [Number(toX), Number(toY)];
    const [dx, dy] = MOVES[move ?? "w"];
    for (let left = Number(count || 1); left > 0; left--) {
      x += dx;
      y += dy;
      cells.push(x, y);
    }
  }
  // A cell past the top or left edge comes wrapped around, and is negative again in this array.
  return new Int32Array(cells);
}

/** @typedef {ReturnType<typeof unpackScene>} Scene */

/** @param {Packed} packed */
export function unpackScene(packed) {
  const walls = new Uint8Array(packed.width * packed.height);
  let at = 0;
  packed.runs.forEach((length, run) => {
    walls.fill(run % 2, at, at + length);
    at += length;
  });
  return {
    ...packed,
    walls,
    tracks: packed.tracks.map((track) => new Track(track)),
    places: [...packed.focus.rings, ...packed.focus.edges.flat()],
    planned: packed.stepEnds.length > 0,
    noun: packed.kind === "hop" ? "Piece" : "Agent",
  };
}

/**
 * Whether a track is still on the board.
 * @param {Scene} scene
 * @param {Track} track
 * @param {number} time
 */
export function isPresent(scene, track, time) {
  if (!scene.vanish || time < track.arrival + 1) return true;
  // In an invalid plan an agent may stop short of its goal, and then it stays.
  const [x, y] = track.cell(track.arrival);
  return x !== track.goal[0] || y !== track.goal[1];
}

/**
 * For each cell, row by row, the ticks spent on it by pieces that are still under way.
 * @param {Scene} scene
 */
export function congestion({ width, height, tracks }) {
  const counts = new Uint32Array(width * height);
  for (const { cells, arrival } of tracks) {
    for (let at = 0; at < 2 * arrival; at += 2) {
      const [x, y] = [cells[at], cells[at + 1]];
      if (x >= 0 && y >= 0 && x < width && y < height) counts[y * width + x]++;
    }
  }
  return counts;
}
