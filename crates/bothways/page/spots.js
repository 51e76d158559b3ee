// Where each piece is drawn at this moment, and what lies under a pixel.

import { apart } from "./layout.js";
import { LOOK } from "./look.js";

/** @import { Point } from "./layout.js" */
/** @import { Track } from "./track.js" */
/** @import { View } from "./main.js" */

/** @typedef {{track: Track, centre: Point, radius: number}} Spot The radius is in pixels. */

/** Pixels from a piece's centre within which a press always selects it. */
const PRESS_REACH = 10;

/** @param {View} view */
export function spotsOf({ scene, player: { time }, piecesPen: pen, camera, trips }) {
  const spots = scene.tracks
    .filter((track) => track.isPresent(time))
    .map((track) => {
      const radius = trips.includes(track) ? pen.boldRadius : pen.radius;
      return { track, centre: track.position(time), radius };
    });
  // Only in an invalid plan can pieces meet.
  if (scene.focus.step !== null) huddle(spots, camera.scale);
  return spots;
}

/**
 * Sets spots that are in one place side by side around it.
 * @param {Spot[]} spots
 * @param {number} scale
 */
function huddle(spots, scale) {
  for (const sharers of Map.groupBy(spots, ({ centre }) => `${centre}`).values()) {
    if (sharers.length === 1) continue;
    sharers.forEach((spot, place) => {
      spot.radius *= LOOK.huddle;
      const [angle, reach] = [(2 * Math.PI * place) / sharers.length, spot.radius / scale];
      const [x, y] = spot.centre;
      spot.centre = [x - reach * Math.cos(angle), y - reach * Math.sin(angle)];
    });
  }
}

/**
 * The piece under a pixel, or the nearest where pieces are too small to hit.
 * @param {View} view
 * @param {Point} pixel
 */
export function pieceAt(view, pixel) {
  return nearest(view, spotsOf(view), pixel).at(0)?.track;
}

/**
 * Likewise the owners of a goal, or the visitors of a `via` cell, that is on show.
 * @param {View} view
 * @param {Point} pixel
 * @param {"goals" | "via"} part
 */
export function ownersAt(view, pixel, part) {
  const tracks = view.shown.goals ? view.scene.tracks : view.trips;
  // Many agents may share one long list of goals, so each list is searched once.
  const lists = [...new Set(tracks.map((track) => track[part]))];
  const marks = lists.flatMap((list) => list.map((centre) => ({ list, centre })));
  const hit = new Set(nearest(view, marks, pixel).map(({ list }) => list));
  return tracks.filter((track) => hit.has(track[part]));
}

/**
 * All those marks within reach of a pixel that are nearest to it.
 * @template {{centre: Point}} Mark
 * @param {View} view
 * @param {Mark[]} marks
 * @param {Point} pixel
 */
function nearest({ camera }, marks, pixel) {
  const point = camera.toBoard(pixel);
  const reach = Math.max(0.5, PRESS_REACH / camera.scale);
  const least = marks.reduce((least, { centre }) => Math.min(least, apart(centre, point)), reach);
  return marks.filter(({ centre }) => apart(centre, point) === least);
}
