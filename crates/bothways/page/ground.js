// The floor, the walls and the heat map.

import { LOOK } from "./look.js";
import { contextOf } from "./pen.js";

/** @import { Congestion } from "./congestion.js" */
/** @import { Pen, Theme } from "./pen.js" */
/** @import { Scene } from "./scene.js" */
/** @import { View } from "./main.js" */

/** Shades in the heat map. */
const SHADES = 64;
/** @type {Record<string, number[] | undefined>} */
const HEADINGS = { ">": [1, 0], "<": [-1, 0], v: [0, 1], "^": [0, -1] };
/** The corners of an arrow: how far each lies ahead, and how far aside. */
const ARROW = [
  [-0.5, -1],
  [0.5, 0],
  [-0.5, 1],
];

/**
 * The ground as a picture of one pixel a cell.
 * @param {Scene} scene
 * @param {Theme} theme
 * @param {Congestion} [congestion] By which to colour the floor.
 */
export function paintGround({ width, height, walls }, theme, congestion) {
  const { counts = [], hottest = 0 } = congestion ?? {};
  const colours = [channels(theme.floor), channels(theme.wall), ...shades(theme.heat)];
  const palette = new Uint32Array(Uint8Array.from(colours.flatMap((rgb) => [...rgb, 255])).buffer);

  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let cell = 0; cell < pixels.length; cell++) {
    const count = counts[cell] ?? 0;
    // The root keeps one jammed doorway from washing out all other traffic.
    const heat =
      count > 0 ? 2 + Math.round(Math.sqrt((count - 1) / (hottest - 1 || 1)) * SHADES) : 0;
    pixels[cell] = palette[walls[cell] || heat];
  }
  const picture = Object.assign(document.createElement("canvas"), { width, height });
  contextOf(picture).putImageData(image, 0, 0);
  return { picture, rgba: image.data };
}

/** @param {string[]} ramp Evenly spaced colours, from cold to hot. */
function shades(ramp) {
  const stops = ramp.map(channels);
  return Array.from({ length: SHADES + 1 }, (_, shade) => {
    const place = (shade / SHADES) * (stops.length - 1);
    const [below, above] = [stops[Math.floor(place)], stops[Math.ceil(place)]];
    return below.map((value, channel) => value + (above[channel] - value) * (place % 1));
  });
}

/**
 * @param {string} colour As `#rrggbb`.
 * @returns {number[]} Red, green and blue, from 0 to 255.
 */
function channels(colour) {
  return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
}

/**
 * @param {Pen} pen
 * @param {View} view
 */
export function drawGround(pen, view) {
  if (view.scene.layout === "hexagonal") drawHexagons(pen, view);
  else drawSquares(pen, view);
  // Under a heat map, a second tint would falsify the first.
  if (view.shown.focus && !view.shown.heat) drawPrices(pen, view);
  if (view.scene.lanes !== "" && view.camera.scale >= LOOK.laneScale) drawLanes(pen, view);
}

/**
 * A tint on each cell that the proof puts a price on.
 * @param {Pen} pen
 * @param {View} view
 */
function drawPrices(pen, { scene, camera, theme }) {
  const { prices } = scene.focus;
  for (const { cell, steps } of prices.filter(({ steps }) => steps > 0))
    pen
      .square(cell, camera.scale / 2, 0)
      .fill(theme.alarm, (LOOK.priceTint * steps) / prices[0].steps);
}

/**
 * An arrow on each one-way cell that is on the screen.
 * @param {Pen} pen
 * @param {View} view
 */
function drawLanes(pen, { scene, camera, theme }) {
  const [left, top] = scene.cellAt(camera.toBoard([0, 0]));
  const [right, bottom] = scene.cellAt(camera.toBoard([camera.screen.width, camera.screen.height]));
  const reach = pen.pixels(LOOK.arrow) / camera.scale;
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const heading = HEADINGS[scene.arrows[scene.indexOf([x, y]) ?? -1]];
      if (heading === undefined) continue;
      const [dx, dy] = heading.map((axis) => axis * reach);
      pen.line(
        ARROW.map(([ahead, aside]) => [x + ahead * dx - aside * dy, y + ahead * dy + aside * dx]),
      );
    }
    pen.stroke(theme.grey, pen.pixels(LOOK.arrowLine));
  }
}

/**
 * Tiles of floor on larger ones of wall, which rim the board and fill the holes within its rows.
 * @param {Pen} pen
 * @param {View} view
 */
function drawHexagons(pen, { scene, ground, theme, camera }) {
  const { width, height, walls } = scene;
  for (let y = 0; y < height; y++) {
    const row = walls.subarray(y * width, (y + 1) * width);
    for (let x = row.indexOf(0), last = row.lastIndexOf(0); x >= 0 && x <= last; x++)
      pen.hexagon(scene.centre([x, y]), LOOK.rim * camera.scale);
  }
  pen.fill(theme.wall);
  walls.forEach((wall, index) => {
    if (wall) return;
    const colour = `rgb(${ground.rgba.subarray(4 * index, 4 * index + 3)})`;
    pen.hexagon(scene.centre(scene.cellOf(index)), LOOK.tile * camera.scale).fill(colour);
  });
}

/**
 * @param {Pen} pen
 * @param {View} view
 */
function drawSquares(pen, { scene: { width, height }, ground, theme }) {
  const { camera, context } = pen;
  const [left, top] = camera.toScreen([-0.5, -0.5]);
  const [right, bottom] = camera.toScreen([width - 0.5, height - 0.5]);
  context.imageSmoothingEnabled = camera.scale * devicePixelRatio < 1.5;
  context.drawImage(ground.picture, left, top, right - left, bottom - top);

  if (camera.scale >= LOOK.latticeScale) {
    // The lines' colour lies between the floor's and the walls', so a blend leaves walls whole.
    const isDark = document.documentElement.dataset.theme === "dark";
    context.globalCompositeOperation = isDark ? "lighten" : "darken";
    context.fillStyle = theme.lattice;
    for (const x of lattice(left, right, camera.screen.width, camera.scale))
      context.fillRect(x, top, 1, bottom - top);
    for (const y of lattice(top, bottom, camera.screen.height, camera.scale))
      context.fillRect(left, y, right - left, 1);
    context.globalCompositeOperation = "source-over";
  }
  context.rect(left, top, right - left, bottom - top);
  pen.stroke(theme.wall, 2);
}

/**
 * Along one axis, the pixels of those lines between cells that are on the screen.
 * @param {number} first The board's first edge.
 * @param {number} last Its last edge.
 * @param {number} screen The screen's size.
 * @param {number} scale
 */
function* lattice(first, last, screen, scale) {
  const end = Math.min(last - 1, screen);
  for (let at = first < 0 ? first % scale : first; at < end; at += scale) yield Math.round(at);
}
