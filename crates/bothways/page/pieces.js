// The layer that is drawn anew in every frame: the pieces, and marks that must lie above them.

import { isPresent } from "./scene.js";

/** @import { Pen } from "./pen.js" */
/** @import { Point, Track } from "./scene.js" */
/** @import { View } from "./main.js" */

/** Ticks of its way that trail behind a piece, to show where it is heading. */
const TAIL = 1.5;
/** In a crowd, agents that have arrived fade to this, so that those under way stand out. */
const ARRIVED_OPACITY = 0.4;
/** Pixels from a piece's centre within which a click always selects it. */
const CLICK_REACH = 10;

/**
 * @param {Pen} pen
 * @param {View} view
 */
export function drawPieces(pen, view) {
  const { scene, theme, layers, selected, player } = view;
  const { time } = player;
  const present = scene.tracks.filter((track) => isPresent(scene, track, time));
  const focused = layers.focus ? scene.focus.tracks.map((index) => scene.tracks[index]) : [];
  const marked = new Set([...focused, selected]);
  // Over a heat map the pieces shrink to dots, so that the cells' colours show.
  const radius = layers.heat ? Math.max(pen.radius / 2.5, 1.2) : pen.radius;

  pen.clear();
  if (!scene.crowded) {
    for (const track of present.filter(({ arrival }) => time - TAIL < arrival)) {
      pen.line(track.route(Math.max(time - TAIL, 0), time)).stroke(track.colour, radius, 0.3);
    }
  }
  const fading = scene.crowded && time < player.stops[player.lastStep];
  // A piece in the air passes over the others.
  const aloft = present.filter((track) => track.jumps(Math.floor(time)));
  for (const track of [...present, ...aloft]) {
    const arrived = fading && time >= track.arrival;
    pen.circle(track.position(time), radius);
    pen.fill(layers.heat ? theme.ink : track.colour, arrived ? ARRIVED_OPACITY : 1);
    if (!layers.heat)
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
  if (layers.focus) drawAlarms(pen, view);
}

/**
 * The marks around a bottleneck or a fault.
 * @param {Pen} pen
 * @param {View} view
 */
function drawAlarms(pen, { scene, theme }) {
  const radius = Math.max(0.8 * pen.camera.scale, 12);
  const width = Math.max(radius / 10, 3);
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
