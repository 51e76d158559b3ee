// Finding an agent, and the words about the one that is selected.

import { element, fillLinks, fillTable, listed } from "./dom.js";
import { spell } from "./layout.js";

/** @import { Scene } from "./scene.js" */
/** @import { Track } from "./track.js" */
/** @import { View } from "./main.js" */

/**
 * The agent that is best called by a name, a label, a part of a name, or its place in the input.
 * @param {Scene} scene
 * @param {string} typed
 */
export function findTrack({ tracks }, typed) {
  const exact = typed.trim();
  const wanted = exact.toLowerCase().replace(/^agent\s+/, "");
  if (wanted === "") return undefined;
  return (
    tracks.find(({ name }) => name === exact) ??
    tracks.find(({ name }) => name.toLowerCase() === wanted) ??
    tracks.find(({ label }) => label.toLowerCase() === wanted) ??
    tracks.find(({ name }) => name.toLowerCase().includes(wanted)) ??
    tracks.find((_, index) => `${index}` === wanted)
  );
}

/**
 * Fills in what stays the same while an agent is selected.
 * @param {View} view
 * @param {Track} track
 */
export function describeAgent(view, track) {
  const { scene, player } = view;
  element("name").textContent = `${scene.noun} ${track.name}`;
  element("swatch").style.background = track.colour;
  const waits = stretches(scene.kind === "fleet" ? track.waits() : []).map(([first, last]) => ({
    textContent: first === last ? `${first}` : `${first}–${last}`,
    onclick() {
      player.seek(first);
      view.camera.reveal(track.position(player.time));
      view.refresh();
    },
  }));
  fillLinks("waits", waits);
}

/**
 * @param {View} view
 * @param {Track} track
 */
export function describeTrip({ scene, player }, track) {
  const facts = [["Start", spell(track.start)]];
  if (track.via.length > 0) facts.push(["Via", listed(track.via, spell, ", then ")]);
  const goalless = track.role === "fixed" ? "none: it is fixed" : "anywhere";
  if (scene.kind === "fleet") facts.push(["Goal", listed(track.goals, spell, " or ") || goalless]);
  if (scene.planned) {
    const tick = player.stepEnds[player.step];
    const last = scene.stepEnds.findIndex((end) => end >= track.arrival);
    facts.push(["Now", track.isPresent(tick) ? spell(track.cell(tick)) : "gone"]);
    facts.push(["Last move", `${last || "none"}`]);
    if (scene.kind === "fleet") facts.push(["Waits", `${track.waits().length}`]);
  }
  fillTable("trip", facts);
}

/** @param {number[]} steps Ascending steps, to be put as the first and last of each unbroken run. */
function stretches(steps) {
  const firsts = steps.filter((step, at) => steps[at - 1] !== step - 1);
  const lasts = steps.filter((step, at) => steps[at + 1] !== step + 1);
  return firsts.map((first, at) => [first, lasts[at]]);
}
