// Which part of the board is on the screen.

import { LOOK } from "./look.js";

/** @import { Point } from "./layout.js" */

/** The factor of one notch of the wheel, or one press of a key. */
export const ZOOM_STEP = 1.5;
/** Pixels per cell at the closest zoom. */
const LARGEST_SCALE = 120;
/** Pixels per cell at which labels can be read, and so the closest that `frame` goes. */
const READING_SCALE = 30;
/** Pixels per cell at which one piece can be told from its neighbours as it moves. */
const WATCHING_SCALE = 16;

export class Camera {
  /** Pixels per cell. */
  scale = 1;
  /** @type {Point} The place on the board that is in the middle of the screen. */
  centre = [0, 0];
  /** The screen's size in CSS pixels. */
  screen = { width: 1, height: 1 };
  /** Whether the whole board is to stay in view when the screen changes size. */
  fitted = true;

  /** @param {[corner: Point, size: Point]} frame The rectangle that holds the board. */
  constructor([[left, top], [width, height]]) {
    this.board = { left, top, width, height };
  }

  /** @param {{width: number, height: number}} screen */
  resize({ width, height }) {
    this.screen = { width, height };
    if (this.fitted) this.fit();
  }

  fit() {
    const { left, top, width, height } = this.board;
    this.scale = this.#widestScale();
    this.centre = [left + width / 2, top + height / 2];
    this.fitted = true;
  }

  /** @param {Point[]} points Moves in as close on these as is useful. */
  frame(points) {
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const values = points.map((point) => point[axis]).sort((a, b) => a - b);
      return [values[0], values[values.length - 1]];
    });
    this.fit();
    const scale = Math.min(this.#scaleFor(right - left + 5, bottom - top + 5), READING_SCALE);
    if (scale > this.scale) this.#look([(left + right) / 2, (top + bottom) / 2], scale);
  }

  /** @param {Point} point Brings it onto the screen, if it is not there. */
  reveal(point) {
    const [x, y] = this.toScreen(point);
    const { width, height } = this.screen;
    if (Math.min(x, y, width - x, height - y) < LOOK.margin) this.#look(point, this.scale);
  }

  /** @param {Point} point Moves in on it, unless it can be watched well enough from here. */
  approach(point) {
    if (this.scale < WATCHING_SCALE) this.#look(point, WATCHING_SCALE);
  }

  /** @param {Point} point Keeps it in the middle, unless the whole board is in view. */
  follow(point) {
    if (!this.fitted && `${point}` !== `${this.centre}`) this.#look(point, this.scale);
  }

  /**
   * @param {number} factor
   * @param {Point} pivot The pixel that stays where it is.
   */
  zoom(factor, pivot = [this.screen.width / 2, this.screen.height / 2]) {
    const [x, y] = this.toBoard(pivot);
    const scale = Math.min(Math.max(this.scale * factor, this.#widestScale() / 2), LARGEST_SCALE);
    const kept = this.scale / scale;
    this.#look([x + (this.centre[0] - x) * kept, y + (this.centre[1] - y) * kept], scale);
  }

  /** @param {Point} pixels How far to drag the board. */
  pan([dx, dy]) {
    this.#look([this.centre[0] - dx / this.scale, this.centre[1] - dy / this.scale], this.scale);
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  toScreen([x, y]) {
    const { centre, scale, screen } = this;
    return [
      (x - centre[0]) * scale + screen.width / 2,
      (y - centre[1]) * scale + screen.height / 2,
    ];
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  toBoard([x, y]) {
    const { centre, scale, screen } = this;
    return [
      (x - screen.width / 2) / scale + centre[0],
      (y - screen.height / 2) / scale + centre[1],
    ];
  }

  /**
   * Keeps the centre on the board, so that the board cannot be lost.
   * @param {Point} centre
   * @param {number} scale
   */
  #look([x, y], scale) {
    const { left, top, width, height } = this.board;
    this.centre = [
      Math.min(Math.max(x, left), left + width),
      Math.min(Math.max(y, top), top + height),
    ];
    this.scale = scale;
    this.fitted = false;
  }

  /** Leaves half a cell for jumps that swing out over an edge. */
  #widestScale() {
    return this.#scaleFor(this.board.width + 0.5, this.board.height + 0.5);
  }

  /**
   * @param {number} columns
   * @param {number} rows
   */
  #scaleFor(columns, rows) {
    const room = (/** @type {number} */ side) => Math.max(side - 2 * LOOK.margin, 1);
    const { width, height } = this.screen;
    return Math.min(room(width) / columns, room(height) / rows, LARGEST_SCALE);
  }
}
