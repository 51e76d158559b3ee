// The state of the page, and the loop that shows it.

import { drawBoard } from "./board.js";
import { Camera } from "./camera.js";
import { bindButtons, bindKeys, bindPointers } from "./controls.js";
import { paintGround } from "./ground.js";
import { describeMoment, describeScene, element } from "./panel.js";
import { Pen, readTheme } from "./pen.js";
import { drawPieces } from "./pieces.js";
import { Player } from "./player.js";
import { unpackScene } from "./scene.js";

/** @import { Scene, Track } from "./scene.js" */

/** The most seconds that one frame stands for, so that a hidden tab does not skip ahead. */
const LONGEST_FRAME = 0.25;

export class View {
  /** @type {Track | undefined} */
  selected;
  /** @type {number | undefined} When the frame now waited for was asked for, in milliseconds. */
  #askedAt;
  /** @type {unknown[]} All that the board's canvas depended on when it was last drawn. */
  #drawn = [];

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.player = new Player(scene.stepEnds);
    this.camera = new Camera(scene);
    this.shown = {
      focus: true,
      goals: !scene.crowded || !scene.planned,
      paths: false,
      heat: false,
    };
    this.theme = readTheme();
    this.ground = paintGround(scene, this.theme, false);
    this.boardPen = new Pen(element("board"), this.camera);
    this.piecesPen = new Pen(element("pieces"), this.camera);
  }

  /** @param {boolean} dark */
  setTheme(dark) {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    this.theme = readTheme();
    this.ground = paintGround(this.scene, this.theme, this.shown.heat);
  }

  /**
   * @param {string} name
   * @param {boolean} on
   */
  show(name, on) {
    this.shown = { ...this.shown, [name]: on };
    if (name !== "heat") return;
    this.ground = paintGround(this.scene, this.theme, on);
    // The proof tends to lie on the hottest cells, and would hide them.
    this.shown.focus = !on;
  }

  /** Goes to the place, and for a fault the step, that the verdict is about. */
  locateFocus() {
    const { focus, tracks, places } = this.scene;
    const trip = (/** @type {Track} */ track) => [track.goal, ...track.route(0, track.arrival)];
    const points = places.length > 0 ? places : focus.tracks.flatMap((at) => trip(tracks[at]));
    if (points.length > 0) this.camera.frame(points);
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
    const state = [camera.centre, camera.scale, camera.screen, shown, ground, selected];
    if (state.some((part, at) => part !== this.#drawn[at])) drawBoard(this.boardPen, this);
    this.#drawn = state;
    drawPieces(this.piecesPen, this);
  }

  /** @param {number} now */
  #animate(now) {
    const seconds = (now - (this.#askedAt ?? now)) / 1000;
    this.player.advance(Math.min(Math.max(seconds, 0), LONGEST_FRAME));
    describeMoment(this);
    this.draw();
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
  }).observe(element("stage"));
  view.refresh();
  return view;
}

// The name is for the browser's console and for the tests.
Object.assign(globalThis, { viewer: startViewer() });
