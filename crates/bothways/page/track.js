// Where one agent or piece is at any time.

import { LOOK } from "./look.js";

/** @import { Cell, Layout, Point } from "./layout.js" */

/**
 * @typedef {object} PackedTrack
 * @property {string} name
 * @property {string} label
 * @property {string} [goalLabel] Where it differs from the label.
 * @property {string} colour
 * @property {string} contrast The colour of its label.
 * @property {Cell} start
 * @property {"idle" | "fixed"} [role]
 * @property {Cell[]} [via] The cells that it must visit, in order.
 * @property {Cell | null} goal Its own, or that one on its list which the plan gives it.
 * @property {number} [list] Which of the scene's lists of goals it has.
 * @property {boolean} [vanishes] Whether it leaves the board in the step after its last move.
 * @property {string} path
 */

/** @type {Record<string, Cell>} */
const MOVES = { u: [0, -1], d: [0, 1], l: [-1, 0], r: [1, 0], w: [0, 0] };

/** One agent or piece, and where it is at every tick. */
export class Track {
  /** @type {Path2D | undefined} */
  #way;

  /**
   * @param {PackedTrack} packed
   * @param {Layout} layout
   * @param {Cell[][]} lists
   */
  constructor(packed, layout, lists) {
    this.name = packed.name;
    this.label = packed.label;
    this.goalLabel = packed.goalLabel ?? packed.label;
    this.colour = packed.colour;
    this.contrast = packed.contrast;
    this.start = packed.start;
    this.role = packed.role;
    this.via = packed.via ?? [];
    this.goal = packed.goal;
    /** The cells on any of which it may end. */
    this.goals = packed.list === undefined ? this.ownGoal : lists[packed.list];
    this.vanishes = packed.vanishes;
    this.layout = layout;
    this.cells = unpackPath(packed.path);
    /** The tick of its last move. */
    this.arrival = this.cells.length / 2 - 1;
  }

  /** Its goal as a list, which may be empty. */
  get ownGoal() {
    return this.goal ? [this.goal] : [];
  }

  /** The cells that its trip must pass, in order. */
  get stops() {
    return [this.start, ...this.via, ...this.ownGoal];
  }

  /** @param {number} time */
  isPresent(time) {
    return !this.vanishes || time < this.arrival + 1;
  }

  /**
   * @param {number} tick
   * @returns {Cell}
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
    const [x, y] = this.layout.centre(this.cell(tick));
    const [toX, toY] = this.layout.centre(this.cell(tick + 1));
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
