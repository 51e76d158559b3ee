// The clock of the animation. At rest it is always on a whole step.

/** Ticks a second at 1x: slow enough to follow each move of a short plan. */
const SLOWEST_PACE = 2.5;
/** Long plans go faster, so as to last this many seconds at 1x. */
const LONGEST_PLAY = 40;
/** The most ticks a second at 1x while the board slides past a piece that is followed. */
const FOLLOWING_PACE = 12;
/** Seconds in which a fleet's single step is made, however slow the playing speed. */
const STEP_TIME = 0.18;

export class Player {
  /** In ticks. */
  time = 0;
  /** The step towards which time runs. */
  target = 0;
  playing = false;
  speed = 1;

  /** @param {{stepEnds: number[], kind: string}} scene */
  constructor({ stepEnds, kind }) {
    /** Whether a single step is made at the playing speed, so that each jump has its time. */
    this.unhurried = kind === "hop";
    this.stepEnds = stepEnds.length > 0 ? stepEnds : [0];
    this.lastStep = this.stepEnds.length - 1;
    this.lastTick = this.stepEnds[this.lastStep];
    this.pace = Math.max(SLOWEST_PACE, this.lastTick / LONGEST_PLAY);
  }

  /** The step that is being made, or that has just ended. */
  get stepAtTime() {
    return this.stepEnds.findIndex((tick) => tick >= this.time);
  }

  /** The same, but after a pause the step at which time will rest. */
  get step() {
    return this.playing ? this.stepAtTime : this.target;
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
    // A second press does not wait for the first to play out.
    if (this.unhurried && steps !== 0) this.seek(this.step);
    this.#aim(this.step + steps);
  }

  /** @param {number} step Pauses, and goes there at once. */
  seek(step) {
    this.#aim(step);
    this.time = this.stepEnds[this.target];
  }

  /**
   * @param {number} seconds
   * @param {boolean} following
   */
  advance(seconds, following) {
    const end = this.stepEnds[this.target];
    const left = Math.abs(end - this.time);
    const playingPace = following ? Math.min(this.pace, FOLLOWING_PACE) : this.pace;
    const steppingPace = this.unhurried ? SLOWEST_PACE * this.speed : Math.max(left, 1) / STEP_TIME;
    const ticks = (this.playing ? playingPace * this.speed : steppingPace) * seconds;
    this.time = ticks >= left ? end : this.time + Math.sign(end - this.time) * ticks;
    this.playing &&= this.moving;
  }

  /** @param {number} step */
  #aim(step) {
    this.target = Math.min(Math.max(step, 0), this.lastStep);
    this.playing = false;
  }
}
