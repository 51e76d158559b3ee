// The words and numbers around the board.

import { describeTrip } from "./agent.js";
import { element, fillLinks, fillTable, input, listed, showNeeded, showStage } from "./dom.js";
import { spell } from "./layout.js";
import { moveAt } from "./scene.js";
import { ownersAt, pieceAt } from "./spots.js";

/** @import { Point } from "./layout.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Track } from "./track.js" */
/** @import { View } from "./main.js" */

/**
 * Fills in all that never changes.
 * @param {Scene} scene
 */
export function describeScene(scene) {
  const { focus, planned, tracks } = scene;
  const invalid = scene.status === "invalid";
  const steps = scene.stepEnds.length - 1;
  document.title = `${scene.title} · Bothways`;
  const texts = {
    title: scene.title,
    status: scene.status,
    headline: scene.headline,
    reason: scene.reason,
    lower: `${scene.lower_bound ?? "–"}`,
    upper: planned ? `${scene.cost ?? steps}` : "–",
    "upper-name": invalid ? "Invalid plan" : "Best plan",
    "focus-name": invalid ? "Fault" : "Proof",
    "heat-unit": `${scene.unit}s spent on a cell`,
  };
  for (const [id, text] of Object.entries(texts)) element(id).textContent = text;
  fillTable("facts", scene.facts);
  element("status").className = scene.status;
  showNeeded({
    [scene.kind]: true,
    [invalid ? "fault" : "proof"]: true,
    plan: planned,
    bounds: planned || scene.lower_bound !== null,
    focus: focus.tracks.length + scene.places.length > 0,
    focused: focus.tracks.length > 0,
    alarm: scene.places.length > 0,
    prices: focus.prices.length > 0,
    lanes: scene.lanes !== "",
    lists: scene.lists.length > 0,
    via: tracks.some(({ via }) => via.length > 0),
    idle: tracks.some(({ role }) => role === "idle"),
    fixed: tracks.some(({ role }) => role === "fixed"),
  });
  input("scrub").max = `${steps}`;
  // A fixed width keeps the slider still while the digits change.
  element("clock").style.minWidth = `${2 * `${steps}`.length + 7}ch`;
}

/**
 * Fills in the scale of the heat map, and the busiest cells.
 * @param {View} view
 */
export function describeCongestion(view) {
  const { hottest, busiest } = view.congestion;
  element("hottest").textContent = `${hottest}`;
  const links = busiest.map(({ cell, count }) => ({
    textContent: `${spell(cell)}: ${count}`,
    onclick() {
      view.locate([view.scene.centre(cell)]);
      showStage();
      view.refresh();
    },
  }));
  fillLinks("busiest", links);
}

/**
 * Brings the rest up to date.
 * @param {View} view
 */
export function describeMoment(view) {
  const { scene, player, selected, shown } = view;
  element("clock").textContent = `${scene.unit} ${player.step} / ${player.lastStep}`;
  element("play").ariaLabel = player.playing ? "Pause" : "Play";
  input("scrub").value = `${player.step}`;
  if (scene.kind === "hop") element("move").textContent = moveInWords(scene, player.step);
  for (const [id, on] of Object.entries(shown)) input(id).checked = on;
  input("follow").checked = view.following;
  element("stage").classList.toggle("fitted", view.camera.fitted);

  element("legend").hidden = !shown.heat;
  element("ramp").style.background = `linear-gradient(to right, ${view.theme.heat})`;
  element("pointed").textContent = view.pointer ? pixelInWords(view, view.pointer) : "";
  element("pieces").style.cursor = view.pointer && pieceAt(view, view.pointer) ? "pointer" : "";

  element("agent").hidden = selected === undefined;
  if (selected !== undefined) describeTrip(view, selected);
}

/**
 * @param {Scene} scene
 * @param {number} step
 */
function moveInWords(scene, step) {
  const move = moveAt(scene, step);
  if (move === undefined) return "The start";
  const { track, from, until } = move;
  const landings = Array.from({ length: until - from }, (_, hop) => track.cell(from + hop + 1));
  const verb = track.jumps(from) ? "jumps" : "steps";
  return `${spell(track.cell(from))} ${verb} to ${landings.map(spell).join(", then ")}`;
}

/**
 * The cell under a pixel, and what is on it.
 * @param {View} view
 * @param {Point} pixel
 */
function pixelInWords(view, pixel) {
  const { scene, shown } = view;
  const cell = scene.cellAt(view.camera.toBoard(pixel));
  const index = scene.indexOf(cell);
  if (index === undefined) return "";
  const words = [spell(cell)];
  const piece = pieceAt(view, pixel);
  if (piece) words.push(`${scene.noun} ${piece.name}`);
  const [owners, visitors] = [ownersAt(view, pixel, "goals"), ownersAt(view, pixel, "via")];
  const nameOf = (/** @type {Track} */ track) => track.name;
  if (owners.length > 0) words.push(`goal of ${listed(owners, nameOf, ", ")}`);
  if (visitors.length > 0) words.push(`via cell of ${listed(visitors, nameOf, ", ")}`);
  const price = scene.focus.prices.find((price) => scene.indexOf(price.cell) === index);
  if (price && shown.focus) words.push(`priced at ${price.steps.toFixed(1)} steps`);
  if (shown.heat) words.push(`congestion ${view.congestion.counts[index]}`);
  return words.join(" · ");
}
