// The clock of the animation. At rest it is always on a whole step.

/** Ticks a second at 1x: slow enough to follow each move of a short plan. */
const SLOWEST_PACE = 2.5;
/** Long plans go faster, so as to last this many seconds at 1x. */
const LONGEST_PLAY = 40;
/** Seconds in which a single step is made, however slow the playing speed. */
const STEP_TIME = 0.18;

export class Player {
  /** In ticks. */
  time = 0;
  /** The step towards which time runs. */
  target = 0;
  playing = false;
  speed = 1;

  /** @param {number[]} stepEnds The tick at which each step ends. */
  constructor(stepEnds) {
    this.stepEnds = stepEnds.length > 0 ? stepEnds : [0];
    this.lastStep = this.stepEnds.length - 1;
    this.pace = Math.max(SLOWEST_PACE, this.stepEnds[this.lastStep] / LONGEST_PLAY);
  }

  /** The step that is being made, or at rest the last one made. */
  get step() {
    return this.playing ? this.stepEnds.findIndex((tick) => tick >= this.time) : this.target;
  }

  get moving() {
    return this.time !== this.stepEnds[this.target];
  }

  toggle() {
    if (this.playing) return this.glide(0);
    if (this.target === this.lastStep) this.seek(0);
    this.target = this.lastStep;
    this.playing = this.moving;
  }

  /** @param {number} steps Pauses, and moves smoothly by this many steps. */
  glide(steps) {
    this.#aim(this.step + steps);
  }

  /** @param {number} step Pauses, and goes there at once. */
  seek(step) {
    this.#aim(step);
    this.time = this.stepEnds[this.target];
  }

  /** @param {number} seconds */
  advance(seconds) {
    const end = this.stepEnds[this.target];
    const left = Math.abs(end - this.time);
    const pace = this.playing ? this.pace * this.speed : Math.max(left, 1) / STEP_TIME;
    const ticks = pace * seconds;
    this.time = ticks >= left ? end : this.time + Math.sign(end - this.time) * ticks;
    this.playing &&= this.moving;
  }

  /** @param {number} step */
  #aim(step) {
    this.target = Math.min(Math.max(step, 0), this.lastStep);
    this.playing = false;
  }
}
