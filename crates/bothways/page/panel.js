// The words and numbers around the board. Users' text reaches the page only as `textContent`.

import { isPresent } from "./scene.js";

/** @import { Point, Scene, Track } from "./scene.js" */
/** @import { View } from "./main.js" */

/** Stretches of waiting that are spelt out before the rest become an ellipsis. */
const MOST_WAITS_LISTED = 12;

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (found === null) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export function input(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/** @param {Point} cell */
export function spell([x, y]) {
  return `(${x}, ${y})`;
}

/**
 * Fills in all that never changes.
 * @param {Scene} scene
 */
export function describeScene(scene) {
  const invalid = scene.status === "invalid";
  const steps = scene.stepEnds.length - 1;
  document.title = `${scene.title} · Bothways`;
  const texts = {
    title: scene.title,
    status: scene.status,
    headline: scene.headline,
    reason: scene.reason,
    lower: `${scene.lower_bound ?? "–"}`,
    upper: scene.planned ? `${steps}` : "–",
    "upper-name": invalid ? "Invalid plan" : "Best plan",
    "focus-name": invalid ? "Fault" : "Proof",
  };
  for (const [id, text] of Object.entries(texts)) element(id).textContent = text;
  fillTable("facts", scene.facts);
  element("status").className = scene.status;
  element("transport").hidden = !scene.planned;
  element("locate").hidden = input("focus").disabled =
    scene.focus.tracks.length + scene.places.length === 0;
  input("paths").disabled = input("heat").disabled = !scene.planned;
  input("scrub").max = `${steps}`;
  // A fixed width keeps the slider still while the digits change.
  element("clock").style.minWidth = `${2 * `${steps}`.length + 7}ch`;
}

/**
 * Brings the rest up to date.
 * @param {View} view
 */
export function describeMoment(view) {
  const { scene, player, selected, shown } = view;
  const unit = scene.kind === "hop" ? "Move" : "Step";
  element("clock").textContent = `${unit} ${player.step} / ${player.lastStep}`;
  element("play").ariaLabel = player.playing ? "Pause" : "Play";
  input("scrub").value = `${player.step}`;
  for (const [id, on] of Object.entries(shown)) input(id).checked = on;

  element("legend").hidden = !shown.heat;
  element("hottest").textContent = `${view.ground.hottest}`;
  element("ramp").style.background = `linear-gradient(to right, ${view.theme.heat})`;

  element("agent").hidden = selected === undefined;
  if (selected === undefined) return;
  element("name").textContent = `${scene.noun} ${selected.name}`;
  element("swatch").style.background = selected.colour;
  fillTable("trip", tripFacts(scene, selected, player.stepEnds[player.step]));
}

/**
 * @param {Scene} scene
 * @param {Track} track
 * @param {number} tick
 */
function tripFacts(scene, track, tick) {
  const fleet = scene.kind === "fleet";
  const facts = [["Start", spell(track.start)]];
  if (fleet || scene.planned) facts.push(["Goal", spell(track.goal)]);
  if (!scene.planned) return facts;
  facts.push(["Now", isPresent(scene, track, tick) ? spell(track.cell(tick)) : "gone"]);
  facts.push(["Last move", `${scene.stepEnds.findIndex((end) => end >= track.arrival) || "none"}`]);
  if (!fleet) return facts;
  const waits = track.waits();
  facts.push(["Waits", `${waits.length}`]);
  if (waits.length > 0) facts.push(["In steps", stretches(waits)]);
  return facts;
}

/** @param {number[]} steps Ascending steps, to be put as in "2, 5–9". */
function stretches(steps) {
  const firsts = steps.filter((step, at) => steps[at - 1] !== step - 1);
  const lasts = steps.filter((step, at) => steps[at + 1] !== step + 1);
  const all = firsts.map((first, at) =>
    first === lasts[at] ? `${first}` : `${first}–${lasts[at]}`,
  );
  return all.slice(0, MOST_WAITS_LISTED).join(", ") + (all.length > MOST_WAITS_LISTED ? ", …" : "");
}

/**
 * @param {string} id
 * @param {string[][]} rows
 */
function fillTable(id, rows) {
  const cells = rows.flat().map((text, at) => {
    return Object.assign(document.createElement(at % 2 === 0 ? "dt" : "dd"), { textContent: text });
  });
  element(id).replaceChildren(...cells);
}
