// The canvas that stands still while a plan plays: ground, goals, paths and the proof.

import { LOOK } from "./look.js";

/** @import { Pen } from "./pen.js" */
/** @import { Point, Track } from "./scene.js" */
/** @import { View } from "./main.js" */

/**
 * @param {Pen} pen
 * @param {View} view
 */
export function drawBoard(pen, view) {
  const { scene, shown, selected } = view;
  pen.clear();
  drawGround(pen, view);
  // Browsers draw lines of at most one pixel many times faster than wider ones.
  const pathWidth = scene.crowded ? 1 / devicePixelRatio : pen.radius / 4;
  if (shown.paths)
    for (const track of scene.tracks) pen.trace(track.way, track.colour, pathWidth, 0.55);
  const trips = shown.focus ? scene.focus.trips.map((index) => scene.tracks[index]) : [];
  if (selected !== undefined) trips.push(selected);
  for (const track of trips) drawTrip(pen, view, track);
  if (shown.goals) for (const track of scene.tracks) drawGoal(pen, view, track, pen.radius);
  // Until there is a plan, no goal belongs to any one piece of a hop puzzle.
  if (scene.planned || scene.kind === "fleet")
    for (const track of trips) drawEnds(pen, view, track);
  if (selected !== undefined && scene.kind === "fleet") drawWaits(pen, view, selected);
}

/**
 * @param {Pen} pen
 * @param {View} view
 */
function drawGround(pen, { scene: { width, height }, ground, theme }) {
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

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Track} track
 * @param {number} radius That of the piece which is to fit in it.
 */
function drawGoal(pen, { theme }, track, radius) {
  const reach = LOOK.goalReach * radius;
  pen.square(track.goal, reach).fill(theme.floor);
  pen.square(track.goal, reach).fill(track.colour, LOOK.goalTint);
  pen.square(track.goal, reach).stroke(track.colour, Math.max(radius / 7, 1));
  pen.label(track.goal, track.label.toUpperCase(), theme.ink);
}

/**
 * One agent's whole trip, in a way that stands out. Without a plan it is a straight dotted line.
 * @param {Pen} pen
 * @param {View} view
 * @param {Track} track
 */
function drawTrip(pen, { scene, theme }, track) {
  const colour = scene.crowded ? theme.ink : track.colour;
  const width = pen.boldWidth;
  if (scene.planned) {
    pen.trace(track.way, theme.floor, 3 * width, 0.8);
    pen.trace(track.way, track.colour, 3 * width, 0.25);
    pen.trace(track.way, colour, width);
  } else if (scene.kind === "fleet") {
    pen.context.setLineDash([width, 2.5 * width]);
    pen.line([track.start, track.goal]).stroke(colour, width);
    pen.context.setLineDash([]);
  }
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Track} track
 */
function drawEnds(pen, view, track) {
  const { boldRadius, boldWidth } = pen;
  const { scene, theme } = view;
  pen.circle(track.start, LOOK.dot * boldRadius).fill(theme.floor);
  pen
    .circle(track.start, LOOK.dot * boldRadius)
    .stroke(scene.crowded ? theme.ink : track.colour, boldWidth);
  drawGoal(pen, view, track, boldRadius);
  if (scene.crowded)
    pen.square(track.goal, LOOK.goalReach * boldRadius).stroke(theme.ink, boldWidth);
}

/**
 * A dot on each cell where the agent waits, with the number of steps.
 * @param {Pen} pen
 * @param {View} view
 * @param {Track} track
 */
function drawWaits(pen, { theme }, track) {
  /** @type {Map<string, {cell: Point, steps: number}>} */
  const places = new Map();
  for (const tick of track.waits()) {
    const cell = track.cell(tick);
    places.set(`${cell}`, { cell, steps: 1 + (places.get(`${cell}`)?.steps ?? 0) });
  }
  for (const { cell, steps } of places.values()) {
    pen.square(cell, Math.max(0.75 * pen.radius, 3.5)).fill(theme.ink);
    pen.label(cell, steps < 100 ? `${steps}` : "99+", theme.floor);
  }
}
