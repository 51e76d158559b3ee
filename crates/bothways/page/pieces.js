// The canvas that is drawn anew in every frame: the pieces, and marks that must lie above them.

import { LOOK } from "./look.js";
import { moveAt } from "./scene.js";
import { spotsOf } from "./spots.js";

/** @import { Pen } from "./pen.js" */
/** @import { Spot } from "./spots.js" */
/** @import { Track } from "./track.js" */
/** @import { View } from "./main.js" */

/** In a crowd, agents that have arrived fade to this, so that those under way stand out. */
const ARRIVED_OPACITY = 0.4;
/** Over a heat map pieces shrink to this radius, so that their cells' colours show. */
const HEATED_PIECE = { cells: 0.3, least: 1.6 };

/**
 * @param {Pen} pen
 * @param {View} view
 */
export function drawPieces(pen, view) {
  const { scene, shown, selected, player } = view;
  pen.clear();
  if (scene.kind === "hop") drawCurrentMove(pen, view);
  else if (!scene.crowded) drawTails(pen, view);

  // A piece in the air passes over the others, and those that are singled out are never hidden.
  const layerOf = (/** @type {Track} */ track) =>
    track === selected ? 3 : view.isFocused(track) ? 2 : +track.jumps(Math.floor(player.time));
  /** @type {Spot[][]} */
  const layers = [[], [], [], []];
  for (const spot of spotsOf(view)) layers[layerOf(spot.track)].push(spot);
  for (const spot of layers.flat()) drawPiece(pen, view, spot);
  if (shown.focus) drawAlarms(pen, view);
  for (const spot of layers[3]) drawSights(pen, view, spot);
}

/**
 * @param {Pen} pen
 * @param {View} view
 */
function drawTails(pen, { scene, player: { time } }) {
  for (const track of scene.tracks) {
    if (!track.isPresent(time) || time - LOOK.tail >= track.arrival) continue;
    const tail = track.route(Math.max(time - LOOK.tail, 0), time);
    pen.line(tail).stroke(track.colour, pen.radius, LOOK.tailTint);
  }
}

/**
 * The move that is being made or has just ended: its start, its way so far and its landings.
 * @param {Pen} pen
 * @param {View} view
 */
function drawCurrentMove(pen, { scene, theme, player }) {
  const move = moveAt(scene, player.stepAtTime);
  if (move === undefined) return;
  const { track, from } = move;
  pen.line(track.route(from, player.time)).stroke(track.colour, pen.boldWidth);
  for (let tick = from; tick <= player.time; tick++) {
    const dot = () => pen.circle(track.position(tick), LOOK.dot * pen.radius);
    dot().fill(tick === from ? theme.floor : track.colour);
    dot().stroke(track.colour, pen.boldWidth);
  }
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Spot} spot
 */
function drawPiece(pen, view, { track, centre, radius }) {
  const { scene, theme, shown, player } = view;
  const focused = view.isFocused(track);
  const arrived = player.time >= track.arrival && player.time < player.lastTick;
  const faded = scene.crowded && arrived && !focused && track !== view.selected;
  const size = shown.heat ? (radius * pen.pixels(HEATED_PIECE)) / pen.radius : radius;
  const body = () => (track.role === "fixed" ? pen.square(centre, size) : pen.circle(centre, size));
  const hollow = track.role === "idle";
  if (shown.heat) body().stroke(theme.floor, size / 3);
  body().fill(track.colour, faded ? ARRIVED_OPACITY : 1);
  if (hollow) pen.circle(centre, LOOK.hole * size).fill(theme.floor);
  if (focused) body().stroke(theme.ink, Math.max(size / 7, 1.5));
  pen.label(centre, track.label, faded || hollow ? theme.ink : track.contrast, size);
}

/**
 * The four corners around the selected piece.
 * @param {Pen} pen
 * @param {View} view
 * @param {Spot} spot
 */
function drawSights(pen, { theme }, { centre, radius }) {
  const [reach, width] = [1.25 * radius + 4, 1.25 * pen.boldWidth];
  pen.corners(centre, reach).stroke(theme.floor, width + 3);
  pen.corners(centre, reach).stroke(theme.selection, width);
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
