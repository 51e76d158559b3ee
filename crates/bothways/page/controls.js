// Buttons, keys and gestures. Each changes the view, and then asks for it to be shown.

import { element, input, spell } from "./panel.js";
import { pieceAt } from "./pieces.js";

/** @import { Point } from "./scene.js" */
/** @import { View } from "./main.js" */

const ZOOM_STEP = 1.5;
/** Pixels that one press of a key pans. */
const PAN_STEP = 80;
/** Pixels that a pointer may stray and still click. */
const CLICK_SLACK = 5;

/** @param {View} view */
export function bindButtons(view) {
  const { player, camera } = view;
  /** @type {Record<string, () => void>} */
  const clicks = {
    play: () => player.toggle(),
    back: () => player.glide(-1),
    forward: () => player.glide(1),
    "zoom-in": () => camera.zoom(ZOOM_STEP),
    "zoom-out": () => camera.zoom(1 / ZOOM_STEP),
    fit: () => camera.fit(),
    locate: () => view.locateFocus(),
    theme: () => view.setTheme(document.documentElement.dataset.theme !== "dark"),
  };
  /** @type {Record<string, () => void>} */
  const inputs = {
    scrub: () => player.seek(Number(input("scrub").value)),
    speed: () => Object.assign(player, { speed: Number(input("speed").value) }),
  };
  for (const id of Object.keys(view.shown)) inputs[id] = () => view.show(id, input(id).checked);

  for (const [event, actions] of Object.entries({ click: clicks, input: inputs })) {
    for (const [id, action] of Object.entries(actions)) {
      element(id).addEventListener(event, () => {
        action();
        view.refresh();
      });
    }
  }
}

/** @param {View} view */
export function bindKeys(view) {
  const { player, camera, scene } = view;
  const press = (/** @type {string} */ id) => () => element(id).click();
  const changeSpeed = (/** @type {number} */ by) => () => {
    const speed = /** @type {HTMLSelectElement} */ (element("speed"));
    speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), speed.length - 1);
    player.speed = Number(speed.value);
  };
  const selectNext = (/** @type {number} */ by) => () => {
    const at = view.selected ? scene.tracks.indexOf(view.selected) + by : Math.min(by, 0);
    view.selected = scene.tracks.at(at % scene.tracks.length);
  };
  /** @type {Record<string, () => void>} */
  const keys = {
    " ": press("play"),
    arrowleft: press("back"),
    arrowright: press("forward"),
    home: () => player.seek(0),
    end: () => player.seek(player.lastStep),
    "[": changeSpeed(-1),
    "]": changeSpeed(1),
    "+": press("zoom-in"),
    "=": press("zoom-in"),
    "-": press("zoom-out"),
    0: press("fit"),
    "shift arrowleft": () => camera.pan([PAN_STEP, 0]),
    "shift arrowright": () => camera.pan([-PAN_STEP, 0]),
    "shift arrowup": () => camera.pan([0, PAN_STEP]),
    "shift arrowdown": () => camera.pan([0, -PAN_STEP]),
    n: selectNext(1),
    "shift n": selectNext(-1),
    escape: () => Object.assign(view, { selected: undefined }),
    f: press("focus"),
    g: press("goals"),
    p: press("paths"),
    c: press("heat"),
    d: press("theme"),
  };
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const action = (event.shiftKey && keys[`shift ${key}`]) || keys[key];
    // Shortcuts with Ctrl belong to the browser, but AltGr, which types brackets, also sets Ctrl.
    const shortcut = (event.ctrlKey || event.metaKey || event.altKey) && !"[]".includes(key);
    if (!action || shortcut || event.metaKey || (key === " " && reachedByTab)) return;
    event.preventDefault();
    action();
    view.refresh();
  });

  // Space works a control that was reached with Tab, but plays after one that was merely clicked.
  let reachedByTab = false;
  addEventListener("keyup", ({ key, target }) => {
    if (key === "Tab") reachedByTab = target !== document.body && target !== element("scrub");
  });
  addEventListener("pointerdown", () => {
    reachedByTab = false;
  });
}

/**
 * One pointer drags or clicks, two pinch, and the wheel zooms.
 * @param {View} view
 */
export function bindPointers(view) {
  const { camera } = view;
  const canvas = element("pieces");
  /** @type {Map<number, Point>} */
  const held = new Map();
  let travelled = 0;

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (held.size === 0) travelled = 0;
    held.set(event.pointerId, pixelOf(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    const [before, now] = [held.get(event.pointerId), pixelOf(event)];
    if (before === undefined) return describePixel(view, now);
    held.set(event.pointerId, now);
    travelled += apart(before, now);
    const other = [...held.values()].find((pixel) => pixel !== now);
    if (other) camera.zoom(apart(now, other) / (apart(before, other) || 1), other);
    else camera.pan([now[0] - before[0], now[1] - before[1]]);
    view.refresh();
  });
  canvas.addEventListener("lostpointercapture", (event) => held.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () =>
    Object.assign(element("pointed"), { hidden: true }),
  );
  canvas.addEventListener("click", (event) => {
    if (travelled > CLICK_SLACK) return;
    view.selected = pieceAt(view, pixelOf(event));
    view.refresh();
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const notches = event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 200 : 6);
    camera.zoom(ZOOM_STEP ** -notches, pixelOf(event));
    view.refresh();
  });
}

/**
 * Names the cell and the piece under the pointer.
 * @param {View} view
 * @param {Point} pixel
 */
function describePixel(view, pixel) {
  const { width, height, noun } = view.scene;
  const [x, y] = view.camera.toBoard(pixel).map(Math.round);
  const piece = pieceAt(view, pixel);
  element("pointed").hidden = x < 0 || y < 0 || x >= width || y >= height;
  element("pointed").textContent = spell([x, y]) + (piece ? ` · ${noun} ${piece.name}` : "");
  element("pieces").style.cursor = piece ? "pointer" : "";
}

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pixelOf({ offsetX, offsetY }) {
  return [offsetX, offsetY];
}

/**
 * @param {Point} one
 * @param {Point} other
 */
function apart(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}
