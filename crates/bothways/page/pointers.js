// The mouse and fingers on the board.

import { ZOOM_STEP } from "./camera.js";
import { element } from "./dom.js";
import { apart } from "./layout.js";
import { ownersAt, pieceAt } from "./spots.js";

/** @import { Point } from "./layout.js" */
/** @import { View } from "./main.js" */

/** Pixels that a pointer may stray and still click. */
const CLICK_SLACK = 5;

/**
 * One pointer selects or drags, two pinch, and the wheel zooms.
 * @param {View} view
 */
export function bindPointers(view) {
  const { camera } = view;
  /** @type {Map<number, Point>} */
  const held = new Map();
  // A press selects at once, before the piece can move on. A drag or a swipe takes that back.
  let [selectedBefore, dragging] = [view.selected, false];
  let pressedTrack = view.selected;

  listen(view, "pointerdown", (event) => {
    if (event.button !== 0) return;
    element("pieces").setPointerCapture(event.pointerId);
    held.set(event.pointerId, pixelOf(event));
    if (held.size > 1) return;
    [selectedBefore, dragging] = [view.selected, false];
    pressedTrack = trackAt(view, pixelOf(event));
    view.select(pressedTrack ?? view.selected);
    view.pointer = pixelOf(event);
  });
  listen(view, "pointermove", (event) => {
    const [before, now] = [held.get(event.pointerId), pixelOf(event)];
    view.pointer = now;
    if (before === undefined || (!dragging && apart(before, now) <= CLICK_SLACK)) return;
    dragging = true;
    view.select(selectedBefore);
    held.set(event.pointerId, now);
    const other = [...held.values()].find((pixel) => pixel !== now);
    if (other) camera.zoom(apart(now, other) / (apart(before, other) || 1), other);
    // With the whole board in view, a swipe is the browser's, to scroll the page.
    else if (event.pointerType !== "touch" || !camera.fitted)
      view.pan([now[0] - before[0], now[1] - before[1]]);
  });
  listen(view, "pointercancel", () => view.select(selectedBefore));
  listen(view, "lostpointercapture", (event) => held.delete(event.pointerId));
  listen(view, "pointerleave", (event) => {
    // A finger cannot hover, so what it tapped stays named.
    if (event.pointerType !== "touch" || dragging) view.pointer = undefined;
  });
  listen(view, "click", () => dragging || view.select(pressedTrack));
  listen(view, "wheel", (event) => {
    event.preventDefault();
    const notches = event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 200 : 6);
    camera.zoom(ZOOM_STEP ** -notches, pixelOf(event));
  });
}

/**
 * @template {keyof HTMLElementEventMap} Name
 * @param {View} view
 * @param {Name} name
 * @param {(event: HTMLElementEventMap[Name]) => unknown} action
 */
function listen(view, name, action) {
  element("pieces").addEventListener(name, (event) => {
    action(event);
    view.refresh();
  });
}

/**
 * What a press selects: a piece, or else the owners of a goal or `via` cell, one after another.
 * @param {View} view
 * @param {Point} pixel
 */
function trackAt(view, pixel) {
  const owners = [...new Set([...ownersAt(view, pixel, "goals"), ...ownersAt(view, pixel, "via")])];
  const next = view.selected ? owners.indexOf(view.selected) + 1 : 0;
  return pieceAt(view, pixel) ?? owners.at(next % owners.length);
}

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pixelOf({ offsetX, offsetY }) {
  return [offsetX, offsetY];
}
