// Buttons and keys. Each changes the view, and then asks for it to be shown.

import { findTrack } from "./agent.js";
import { ZOOM_STEP } from "./camera.js";
import { element, input, showStage } from "./dom.js";

/** @import { View } from "./main.js" */

/** Pixels that one press of a key pans. */
const PAN_STEP = 80;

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
    fit: () => view.locate([]),
    locate: () => {
      view.locateFocus();
      showStage();
    },
    theme: () => view.setTheme(document.documentElement.dataset.theme !== "dark"),
  };
  /** @type {Record<string, () => void>} */
  const inputs = {
    scrub: () => player.seek(Number(input("scrub").value)),
    search: () => search(view),
    follow: () => view.follow(input("follow").checked),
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
  const press = (/** @type {string} */ id) => () => {
    if (element(id).closest("[hidden]") === null) element(id).click();
  };
  const changeSpeed = (/** @type {number} */ by) => () => {
    const speed = /** @type {HTMLSelectElement} */ (element("speed"));
    speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), speed.length - 1);
    player.speed = Number(speed.value);
  };
  const selectNext = (/** @type {number} */ by) => () => {
    const at = view.selected ? scene.tracks.indexOf(view.selected) + by : Math.min(by, 0);
    view.select(scene.tracks.at(at % scene.tracks.length));
    if (view.selected) camera.reveal(view.selected.position(player.time));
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
    "shift arrowleft": () => view.pan([PAN_STEP, 0]),
    "shift arrowright": () => view.pan([-PAN_STEP, 0]),
    "shift arrowup": () => view.pan([0, PAN_STEP]),
    "shift arrowdown": () => view.pan([0, -PAN_STEP]),
    n: selectNext(1),
    "shift n": selectNext(-1),
    escape: () => view.select(undefined),
    "/": () => input("search").select(),
    l: press("follow"),
    f: press("focus"),
    g: press("goals"),
    p: press("paths"),
    c: press("heat"),
    d: press("theme"),
  };
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (event.target === element("search")) {
      if (key === "enter") search(view);
      if (key === "enter" || key === "escape") element("search").blur();
      reachedByTab = false;
      return view.refresh();
    }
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
 * Selects and follows the agent that the search field names.
 * @param {View} view
 */
function search(view) {
  const typed = input("search").value;
  view.select(findTrack(view.scene, typed));
  view.follow(true);
  element("unfound").hidden = view.selected !== undefined || typed.trim() === "";
}
