// The floor, the walls and the heat map, as pictures of one pixel a cell.

import { contextOf } from "./pen.js";
import { congestion } from "./scene.js";

/** @import { Theme } from "./pen.js" */
/** @import { Scene } from "./scene.js" */

/** Shades in the heat map. */
const SHADES = 64;

/**
 * @param {Scene} scene
 * @param {Theme} theme
 * @param {boolean} heated Whether to colour the floor by congestion.
 * @returns {{picture: HTMLCanvasElement, hottest: number}}
 */
export function paintGround(scene, theme, heated) {
  const { width, height, walls } = scene;
  const counts = heated ? congestion(scene) : undefined;
  const hottest = counts?.reduce((most, count) => Math.max(most, count), 0) ?? 0;
  const colours = [channels(theme.floor), channels(theme.wall), ...shades(theme.heat)];
  const palette = new Uint32Array(Uint8Array.from(colours.flatMap((rgb) => [...rgb, 255])).buffer);

  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let cell = 0; cell < pixels.length; cell++) {
    const count = counts?.[cell] ?? 0;
    // The root keeps one jammed doorway from washing out all other traffic.
    const heat =
      count > 0 ? 2 + Math.round(Math.sqrt((count - 1) / (hottest - 1 || 1)) * SHADES) : 0;
    pixels[cell] = palette[walls[cell] || heat];
  }
  const picture = Object.assign(document.createElement("canvas"), { width, height });
  contextOf(picture).putImageData(image, 0, 0);
  return { picture, hottest };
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
