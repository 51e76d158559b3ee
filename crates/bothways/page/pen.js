// Drawing in board coordinates on a canvas, with sizes in pixels.

import { LOOK } from "./look.js";

/** @import { Camera } from "./camera.js" */
/** @import { Size } from "./look.js" */
/** @import { Point } from "./layout.js" */

/** @typedef {ReturnType<typeof readTheme>} Theme */

/** The colours that the style sheet has in force. */
export function readTheme() {
  const style = getComputedStyle(document.documentElement);
  const read = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  const [floor, wall, lattice] = ["floor", "wall", "lattice"].map(read);
  const [ink, grey, alarm, selection] = ["ink", "grey", "alarm", "selection"].map(read);
  return { floor, wall, lattice, ink, grey, alarm, selection, heat: read("heat").split(" ") };
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (context === null) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/** Shapes gather into one path until they are filled or stroked. */
export class Pen {
  /**
   * @param {HTMLElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    this.context = contextOf(/** @type {HTMLCanvasElement} */ (canvas));
    this.camera = camera;
  }

  /** @param {Size} size */
  pixels({ cells, least }) {
    return Math.max(cells * this.camera.scale, least);
  }

  /** A piece's radius in pixels. */
  get radius() {
    return this.pixels(LOOK.piece);
  }

  /** That of a piece which is singled out. */
  get boldRadius() {
    return Math.max(this.radius, LOOK.leastBoldRadius);
  }

  /** The width of a trip which is singled out. */
  get boldWidth() {
    return this.pixels(LOOK.trip);
  }

  /** Wipes the canvas, and matches its pixels to the screen's. */
  clear() {
    const { context } = this;
    const { canvas } = context;
    const width = Math.round(this.camera.screen.width * devicePixelRatio);
    const height = Math.round(this.camera.screen.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.lineCap = "round";
    context.lineJoin = "round";
    context.textAlign = "center";
  }

  /**
   * @param {Point} centre
   * @param {number} radius
   */
  circle(centre, radius) {
    const [x, y] = this.camera.toScreen(centre);
    this.context.moveTo(x + radius, y);
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    return this;
  }

  /**
   * @param {Point} centre
   * @param {number} reach Half of the side.
   * @param {number} corner The radius of its corners.
   */
  square(centre, reach, corner = reach / 4) {
    const [x, y] = this.camera.toScreen(centre);
    this.context.roundRect(x - reach, y - reach, 2 * reach, 2 * reach, corner);
    return this;
  }

  /**
   * @param {Point} centre
   * @param {number} reach From the centre to each side.
   */
  hexagon(centre, reach) {
    return this.#polygon(centre, reach, 6);
  }

  /**
   * @param {Point} centre
   * @param {number} reach From the centre to each side.
   */
  diamond(centre, reach) {
    return this.#polygon(centre, reach, 4);
  }

  /**
   * The four corners of a square.
   * @param {Point} centre
   * @param {number} reach Half of the side.
   */
  corners(centre, reach) {
    const [x, y] = this.camera.toScreen(centre);
    for (const dx of [-reach, reach]) {
      for (const dy of [-reach, reach]) {
        this.context.moveTo(x + dx / 2, y + dy);
        this.context.lineTo(x + dx, y + dy);
        this.context.lineTo(x + dx, y + dy / 2);
      }
    }
    return this;
  }

  /**
   * A regular one, with a corner at the top.
   * @param {Point} centre
   * @param {number} reach
   * @param {number} sides
   */
  #polygon(centre, reach, sides) {
    const radius = reach / Math.cos(Math.PI / sides);
    const [x, y] = this.camera.toScreen(centre);
    this.context.moveTo(x, y - radius);
    for (let corner = 1; corner < sides; corner++) {
      const angle = (2 * Math.PI * corner) / sides;
      this.context.lineTo(x + radius * Math.sin(angle), y - radius * Math.cos(angle));
    }
    this.context.closePath();
    return this;
  }

  /** @param {Point[]} points */
  line(points) {
    this.context.moveTo(...this.camera.toScreen(points[0]));
    for (const point of points) this.context.lineTo(...this.camera.toScreen(point));
    return this;
  }

  /**
   * @param {string} colour
   * @param {number} opacity
   */
  fill(colour, opacity = 1) {
    Object.assign(this.context, { fillStyle: colour, globalAlpha: opacity }).fill();
    this.context.beginPath();
  }

  /**
   * @param {string} colour
   * @param {number} width
   * @param {number} opacity
   */
  stroke(colour, width, opacity = 1) {
    Object.assign(this.context, {
      strokeStyle: colour,
      lineWidth: width,
      globalAlpha: opacity,
    }).stroke();
    this.context.beginPath();
  }

  /**
   * @param {number[]} dashes The lengths of a dash and of a gap.
   * @param {() => void} draw
   */
  dashed(dashes, draw) {
    this.context.setLineDash(dashes);
    draw();
    this.context.setLineDash([]);
  }

  /**
   * Strokes a path that is kept in board coordinates, which spares building it in every frame.
   * @param {Path2D} path
   * @param {string} colour
   * @param {number} width
   * @param {number} opacity
   */
  trace(path, colour, width, opacity = 1) {
    const { context, camera } = this;
    context.save();
    context.transform(camera.scale, 0, 0, camera.scale, ...camera.toScreen([0, 0]));
    const lineWidth = width / camera.scale;
    Object.assign(context, { strokeStyle: colour, lineWidth, globalAlpha: opacity }).stroke(path);
    context.restore();
  }

  /**
   * Writes a few characters on a piece or goal, if they would be large enough to read.
   * @param {Point} centre
   * @param {string} text
   * @param {string} colour
   * @param {number} radius That of the piece.
   */
  label(centre, text, colour, radius = this.radius) {
    const size = Math.round(radius * LOOK.labelSizes[text.length]);
    if (size < 9) return;
    const { context, camera } = this;
    const [x, y] = camera.toScreen(centre);
    if (Math.min(x, y, camera.screen.width - x, camera.screen.height - y) < -size) return;
    Object.assign(context, { font: `600 ${size}px sans-serif`, fillStyle: colour, globalAlpha: 1 });
    context.fillText(text, x, y + 0.35 * size);
  }
}
