// The canvas that stands still while a plan plays: ground, goals, paths and the proof.

import { drawGround } from "./ground.js";
import { LOOK } from "./look.js";

/** @import { Cell } from "./layout.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Track } from "./track.js" */
/** @import { View } from "./main.js" */

/**
 * @param {Pen} pen
 * @param {View} view
 */
export function drawBoard(pen, view) {
  const { scene, shown, selected, trips, theme } = view;
  pen.clear();
  drawGround(pen, view);
  if (shown.goals)
    for (const cell of scene.commonGoals) drawGoal(pen, view, cell, theme.grey, pen.radius);
  // Browsers draw lines of at most one pixel many times faster than wider ones.
  const pathWidth = scene.crowded ? 1 / devicePixelRatio : pen.radius / 4;
  if (shown.paths)
    for (const track of scene.tracks) pen.trace(track.way, track.colour, pathWidth, 0.55);
  for (const track of trips) drawTrip(pen, view, track);
  if (shown.goals) for (const track of scene.tracks) drawJob(pen, view, track, pen.radius);
  for (const track of trips) drawEnds(pen, view, track);
  if (selected !== undefined && scene.kind === "fleet") drawWaits(pen, view, selected);
}

/**
 * An agent's goal, and its `via` cells with their order.
 * @param {Pen} pen
 * @param {View} view
 * @param {Track} track
 * @param {number} radius That of the piece which is to fit in them.
 */
function drawJob(pen, view, track, radius) {
  const { ink, floor } = view.theme;
  if (track.goal) {
    drawGoal(pen, view, track.goal, track.colour, radius);
    pen.label(track.goal, track.goalLabel, ink);
  }
  const reach = LOOK.viaReach * radius;
  track.via.forEach((cell, visit) => {
    pen.diamond(cell, reach).fill(floor);
    pen.diamond(cell, reach).stroke(track.colour, Math.max(reach / 5, 1));
    pen.label(cell, `${visit + 1}`, ink, reach);
  });
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Cell} cell
 * @param {string} colour
 * @param {number} radius
 */
function drawGoal(pen, { scene, theme, shown }, cell, colour, radius) {
  const shape = scene.layout === "hexagonal" ? "hexagon" : "square";
  const outline = () => pen[shape](scene.centre(cell), LOOK.goalReach * radius);
  // A filled goal would hide its cell's heat.
  if (!shown.heat) {
    outline().fill(theme.floor);
    outline().fill(colour, LOOK.goalTint);
  }
  outline().stroke(colour, Math.max(radius / 7, 1));
}

/**
 * The colour of a trip that is singled out. In a crowd a piece's own would not stand out.
 * @param {View} view
 * @param {Track} track
 */
function tripColour({ scene, theme, selected }, track) {
  if (track === selected) return theme.selection;
  return scene.crowded ? theme.ink : track.colour;
}

/**
 * One agent's whole trip. Without a plan it is a straight dotted line.
 * @param {Pen} pen
 * @param {View} view
 * @param {Track} track
 */
function drawTrip(pen, view, track) {
  const { scene, theme, selected } = view;
  const [colour, width] = [tripColour(view, track), pen.boldWidth];
  if (!scene.planned) {
    pen.dashed([width, 2.5 * width], () => pen.line(track.stops).stroke(colour, width));
  } else if (track === selected) {
    // Where it runs along the proof's trip, that shows between the dashes.
    const dashes = [2 * width, 3 * width].map((pixels) => pixels / pen.camera.scale);
    pen.dashed(dashes, () => {
      pen.trace(track.way, theme.floor, 1.6 * width, 0.8);
      pen.trace(track.way, colour, width);
    });
  } else {
    pen.trace(track.way, theme.floor, 3 * width, 0.8);
    pen.trace(track.way, track.colour, 3 * width, 0.25);
    pen.trace(track.way, colour, width);
  }
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Track} track
 */
function drawEnds(pen, view, track) {
  const { boldRadius, boldWidth } = pen;
  const colour = tripColour(view, track);
  pen.circle(track.position(0), LOOK.dot * boldRadius).fill(view.theme.floor);
  pen.circle(track.position(0), LOOK.dot * boldRadius).stroke(colour, boldWidth);
  drawJob(pen, view, track, boldRadius);
  if (colour === track.colour) return;
  for (const cell of track.goals) pen.square(cell, LOOK.goalReach * boldRadius);
  pen.stroke(colour, boldWidth);
}

/**
 * A square on each cell where the agent waits, with the number of steps.
 * @param {Pen} pen
 * @param {View} view
 * @param {Track} track
 */
function drawWaits(pen, { theme }, track) {
  /** @type {Map<string, {cell: Cell, steps: number}>} */
  const places = new Map();
  for (const tick of track.waits()) {
    const cell = track.cell(tick);
    places.set(`${cell}`, { cell, steps: 1 + (places.get(`${cell}`)?.steps ?? 0) });
  }
  for (const { cell, steps } of places.values()) {
    pen.square(cell, Math.max(0.75 * pen.radius, 3.5)).fill(theme.selection);
    pen.label(cell, steps < 100 ? `${steps}` : "99+", theme.floor);
  }
}
