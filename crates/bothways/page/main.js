// The state of the page, and the loop that shows it.

import { describeAgent } from "./agent.js";
import { drawBoard } from "./board.js";
import { Camera } from "./camera.js";
import { countCongestion } from "./congestion.js";
import { bindButtons, bindKeys } from "./controls.js";
import { element } from "./dom.js";
import { paintGround } from "./ground.js";
import { describeCongestion, describeMoment, describeScene } from "./panel.js";
import { Pen, readTheme } from "./pen.js";
import { drawPieces } from "./pieces.js";
import { Player } from "./player.js";
import { bindPointers } from "./pointers.js";
import { unpackScene } from "./scene.js";

/** @import { Congestion } from "./congestion.js" */
/** @import { Point } from "./layout.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Track } from "./track.js" */

/** The most seconds that one frame stands for, so that a hidden tab does not skip ahead. */
const LONGEST_FRAME = 0.25;

export class View {
  /** @type {Track | undefined} */
  selected;
  /** Whether the camera keeps to the selected piece. */
  following = false;
  /** @type {Point | undefined} The pixel that is pointed at. */
  pointer;
  /** @type {Congestion | undefined} */
  #congestion;
  /** @type {number | undefined} When the frame now waited for was asked for, in milliseconds. */
  #askedAt;
  /** @type {unknown[]} All that the board's canvas depended on when it was last drawn. */
  #drawn = [];

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.player = new Player(scene);
    this.camera = new Camera(scene.frame);
    this.shown = {
      focus: true,
      goals: !scene.crowded || !scene.planned,
      paths: false,
      heat: false,
    };
    this.theme = readTheme();
    this.ground = paintGround(scene, this.theme);
    this.boardPen = new Pen(element("board"), this.camera);
    this.piecesPen = new Pen(element("pieces"), this.camera);
  }

  get congestion() {
    this.#congestion ??= countCongestion(this.scene);
    return this.#congestion;
  }

  /** The tracks whose whole trips are drawn, the selected one last. */
  get trips() {
    const { scene, shown, selected } = this;
    const focused = shown.focus ? scene.focus.trips.map((index) => scene.tracks[index]) : [];
    return selected ? [...focused.filter((track) => track !== selected), selected] : focused;
  }

  /** @param {Track} track */
  isFocused(track) {
    return this.shown.focus && this.scene.focused.has(track);
  }

  /** @param {Track | undefined} track */
  select(track) {
    if (track === this.selected) return;
    this.selected = track;
    this.following &&= track !== undefined;
    if (track) describeAgent(this, track);
  }

  /** @param {boolean} on */
  follow(on) {
    const point = on ? this.selected?.position(this.player.time) : undefined;
    this.following = point !== undefined;
    if (point) this.camera.approach(point);
  }

  /** @param {Point} pixels How far to drag the board, which ends following. */
  pan(pixels) {
    this.following = false;
    this.camera.pan(pixels);
  }

  /** @param {Point[]} points Shows these places, or with none the whole board. */
  locate(points) {
    this.following = false;
    if (points.length > 0) this.camera.frame(points);
    else this.camera.fit();
  }

  /** @param {boolean} dark */
  setTheme(dark) {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    this.theme = readTheme();
    this.#paintGround();
  }

  /**
   * @param {string} name
   * @param {boolean} on
   */
  show(name, on) {
    this.shown = { ...this.shown, [name]: on };
    if (name !== "heat") return;
    this.#paintGround();
    if (on) describeCongestion(this);
  }

  /** Goes to the place, and for a fault the step, that the verdict is about. */
  locateFocus() {
    const { focus, tracks, places } = this.scene;
    const trip = (/** @type {Track} */ track) => [...track.stops, ...track.route(0, track.arrival)];
    const points = places.length > 0 ? places : focus.tracks.flatMap((at) => trip(tracks[at]));
    this.locate(points);
    if (focus.step !== null) this.player.seek(focus.step);
    this.show("focus", true);
  }

  /** Shows a change: the words at once, and the picture in the next frame. */
  refresh() {
    describeMoment(this);
    if (this.#askedAt !== undefined) return;
    this.#askedAt = performance.now();
    requestAnimationFrame((now) => this.#animate(now));
  }

  draw() {
    const { camera, shown, ground, selected } = this;
    if (this.following && selected) camera.follow(selected.position(this.player.time));
    const state = [camera.centre, camera.scale, camera.screen, shown, ground, selected];
    if (state.some((part, at) => part !== this.#drawn[at])) drawBoard(this.boardPen, this);
    this.#drawn = state;
    drawPieces(this.piecesPen, this);
  }

  #paintGround() {
    const congestion = this.shown.heat ? this.congestion : undefined;
    this.ground = paintGround(this.scene, this.theme, congestion);
  }

  /** @param {number} now */
  #animate(now) {
    const seconds = (now - (this.#askedAt ?? now)) / 1000;
    const sliding = this.following && !this.camera.fitted;
    this.player.advance(Math.min(Math.max(seconds, 0), LONGEST_FRAME), sliding);
    this.draw();
    describeMoment(this);
    this.#askedAt = this.player.moving ? now : undefined;
    if (this.player.moving) requestAnimationFrame((next) => this.#animate(next));
  }
}

function startViewer() {
  const view = new View(unpackScene(JSON.parse(element("scene").textContent)));
  describeScene(view.scene);
  bindButtons(view);
  bindKeys(view);
  bindPointers(view);

  const dark = matchMedia("(prefers-color-scheme: dark)");
  if (dark.matches) view.setTheme(true);
  dark.addEventListener("change", () => {
    view.setTheme(dark.matches);
    view.refresh();
  });

  const measure = () => view.camera.resize(element("stage").getBoundingClientRect());
  measure();
  if (view.scene.focus.step !== null) view.locateFocus();
  new ResizeObserver(() => {
    measure();
    view.draw();
    describeMoment(view);
  }).observe(element("stage"));
  view.refresh();
  return view;
}

// The name is for the browser's console and for the tests.
Object.assign(globalThis, { viewer: startViewer() });
