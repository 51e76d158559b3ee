// Where the cells of a board lie in the plane, as in `render/scene/layout.rs`.

/** @typedef {[x: number, y: number]} Cell A column and a row. */
/** @typedef {[x: number, y: number]} Point In the plane, where neighbouring cells are 1 apart. */
/** @typedef {{centre: (cell: Cell) => Point, cellAt: (point: Point) => Cell}} Layout */

/** The distance between rows of hexagons. */
const HEXAGON_ROW = Math.sqrt(3) / 2;

/** @type {Record<"square" | "hexagonal", Layout>} */
export const LAYOUTS = {
  square: {
    centre: (cell) => cell,
    cellAt: ([x, y]) => [Math.round(x), Math.round(y)],
  },
  hexagonal: {
    centre: ([x, y]) => [x + y / 2, y * HEXAGON_ROW],
    cellAt(point) {
      const row = Math.floor(point[1] / HEXAGON_ROW);
      /** @type {Cell[]} */
      const [above, below] = [row, row + 1].map((y) => [Math.round(point[0] - y / 2), y]);
      return apart(this.centre(above), point) < apart(this.centre(below), point) ? above : below;
    },
  },
};

/**
 * @param {Point} one
 * @param {Point} other
 */
export function apart(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/** @param {Cell} cell */
export function spell([x, y]) {
  return `(${x}, ${y})`;
}
