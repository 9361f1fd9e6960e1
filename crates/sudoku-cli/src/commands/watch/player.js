// Replays recorded searches side by side. `watch --html` and the web page both use it.

/**
 * A search, as `Trace` in sudoku-kit serialises it.
 * @typedef {object} Recording
 * @property {string} name
 * @property {string} summary
 * @property {number} boxRows
 * @property {number[]} givens
 * @property {string} symbols The symbol of each digit in turn.
 * @property {number[]} steps Three numbers a step: its index in `KINDS`, its cell, and its value.
 * @property {string | null} verdict Null if the search was cut short.
 */
/** @typedef {{ kind: string, cell: number, digit: number, step: number }} Step */
/** @typedef {{ speed: number, step?: number, paused?: boolean }} Playback The speed is in steps a second. */

const KINDS = "guess deduce retreat deadEnd solution segment largeSegment other".split(" ");
const COUNTERS = {
  steps: "steps",
  guess: "guesses",
  deduce: "deductions",
  retreat: "retreats",
  deadEnd: "dead ends",
  solution: "solutions",
};
const MARKUP = `
  <div class="controls" role="group" aria-label="Playback">
    <button class="play" type="button">Play</button>
    <button class="back" type="button" title="Left arrow">Back</button>
    <button class="forward" type="button" title="Right arrow">Step</button>
    <select class="speed" aria-label="Steps a second" title="Steps a second"></select>
    <label><input class="seek" type="range" min="0" value="0" aria-label="Step">
      <span class="position"></span></label>
  </div>
  <div class="panels"></div>
  <ul class="legend">
    <li><span class="cell given">5</span> given</li>
    <li><span class="cell guess">5</span> guess</li>
    <li><span class="cell deduce">5</span> deduction</li>
    <li><span class="cell retreat">×</span> retreat</li>
    <li class="for-segments"><span class="cell pivot"></span> pivot</li>
    <li class="for-segments"><span class="cell segment"></span> segment</li>
  </ul>
  <p class="cap"></p>`;

/** @param {number} number */
const grouped = (number) => number.toLocaleString("en");
/** @param {number} count */
const inSteps = (count) => `${grouped(count)} ${count === 1 ? "step" : "steps"}`;

/** A board and its counters, rebuilt from one solver's steps. */
class Replay {
  /** For each cell, the step that last changed it. @type {Step[]} */
  cells = [];
  /** @type {Step[] | null} */
  firstSolution = null;
  /** @type {Step | null} */
  last = null;
  /** @type {Record<string, number>} */
  counts = {};
  /** @type {number[]} */
  pivots = [];
  batches = "-";
  hasEnded = false;

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.side = recording.symbols.length;
    this.boxColumns = this.side / recording.boxRows;
    this.length = recording.steps.length / 3;
    this.hasSegments = recording.name === "segment";
    this.rewind();
  }

  /** Its row, its column and its box. @param {number} cell */
  housesOf(cell) {
    const [row, column] = [Math.floor(cell / this.side), cell % this.side];
    const band = row - (row % this.recording.boxRows);
    return [row, column, band + Math.floor(column / this.boxColumns)];
  }

  /** @param {number} cell @param {number} other */
  shareAHouse(cell, other) {
    const theirs = this.housesOf(other);
    return this.housesOf(cell).some((house, index) => house === theirs[index]);
  }

  /** @param {number} cell */
  nameOf(cell) {
    const [row, column] = this.housesOf(cell);
    return `r${row + 1}c${column + 1}`;
  }

  rewind() {
    this.cells = this.recording.givens.map((digit, cell) => {
      return { kind: digit ? "given" : "blank", cell, digit, step: 0 };
    });
    this.counts = Object.fromEntries(["steps", ...KINDS].map((name) => [name, 0]));
    this.pivots = [];
    this.batches = "-";
    this.last = this.firstSolution = null;
  }

  /** @param {number} step */
  seek(step) {
    if (step < this.counts.steps) this.rewind();
    while (this.counts.steps < Math.min(step, this.length)) this.takeStep();
    this.hasEnded = step > this.length;
  }

  takeStep() {
    const at = 3 * this.counts.steps++;
    const { [at]: index, [at + 1]: cell, [at + 2]: value } = this.recording.steps;
    const kind = KINDS[index];
    this.counts[kind]++;
    this.last = { kind, cell, digit: value, step: this.counts.steps };
    if (kind === "guess" || kind === "deduce" || kind === "retreat") {
      this.cells[cell] = this.last;
    } else if (kind === "solution") {
      this.firstSolution ??= [...this.cells];
    } else if (kind === "segment" || kind === "largeSegment") {
      this.pivots = [...this.pivots.filter((old) => !this.shareAHouse(old, cell)), cell];
      this.batches = kind === "segment" ? grouped(value) : "too many";
    }
  }

  /** What the solver is doing, and the class that colours it. */
  state() {
    const { verdict, symbols } = this.recording;
    if (this.hasEnded) {
      if (!verdict) return [`cut off at ${inSteps(this.length)}`, "retreat"];
      return verdict === "none" ? ["no solution", "retreat"] : [`done: ${verdict}`, "success"];
    }
    if (!this.last) return ["", ""];
    const { kind, cell, digit } = this.last;
    if (kind === "deadEnd") return ["dead end", "retreat"];
    if (kind === "solution") return ["a solution", "success"];
    if (kind === "retreat") return [`retreat ${this.nameOf(cell)}`, kind];
    if (/segment/i.test(kind)) return [`pivot ${this.nameOf(cell)}`, "turn"];
    if (kind === "other") return ["", ""];
    return [`${kind} ${this.nameOf(cell)} = ${symbols[digit - 1]}`, kind];
  }

  /** The text of a cell, and its classes. @param {number} index */
  lookOf(index) {
    const { verdict, symbols, boxRows } = this.recording;
    const isLive = !(this.hasEnded && verdict);
    // A search that proves uniqueness ends by taking its solution back.
    const cell = ((!isLive && this.firstSolution) || this.cells)[index];
    const isRetreat = cell.kind === "retreat";
    const hasFaded = isRetreat && (!isLive || this.counts.steps - cell.step >= 2 * this.side);
    const pivot = isLive ? this.pivots.at(-1) : undefined;
    const [row, column] = this.housesOf(index).map((house) => house + 1);
    const classes = Object.entries({
      [cell.kind]: !hasFaded,
      latest: isLive && cell === this.last,
      pivot: isLive && this.pivots.includes(index),
      segment: pivot !== undefined && cell.kind !== "given" && this.shareAHouse(index, pivot),
      "box-right": column % this.boxColumns === 0 && column < this.side,
      "box-bottom": row % boxRows === 0 && row < this.side,
    }).flatMap(([name, applies]) => (applies ? [name] : []));
    return [isRetreat && !hasFaded ? "×" : (symbols[cell.digit - 1] ?? ""), classes.join(" ")];
  }

  /** The label and the value of each counter. */
  counters() {
    const counters = Object.entries(COUNTERS).map(([name, label]) => {
      return [label, grouped(this.counts[name])];
    });
    if (!this.hasSegments) return counters;
    const pivot = this.pivots.map((cell) => this.nameOf(cell)).at(-1) ?? "-";
    return [...counters, ["pivot", pivot], ["batches", this.batches]];
  }
}

/** @param {Element} parent @param {string} tag */
function add(parent, tag, className = "", text = "") {
  const child = parent.appendChild(document.createElement(tag));
  if (className) child.className = className;
  child.textContent = text;
  return child;
}

/**
 * Adds a solver's panel, and returns the function that redraws it.
 * @param {Element} parent
 * @param {Replay} replay
 */
function addPanel(parent, replay) {
  const { name, summary, givens } = replay.recording;
  const panel = add(parent, "section");
  const state = add(add(panel, "h2", "", name), "span");
  add(panel, "p", "summary", summary);
  const grid = add(panel, "div", "grid");
  grid.role = "img";
  grid.ariaLabel = `The grid of ${name}`;
  const cells = givens.map(() => add(grid, "span"));
  const list = add(panel, "dl", replay.hasSegments ? "has-segments" : "");
  const values = replay.counters().map(([label]) => {
    const counter = add(list, "div");
    add(counter, "dt", "", label);
    return add(counter, "dd");
  });

  /** @param {Element} target @param {string} base @param {string[]} look */
  const fill = (target, base, [text, classes]) => {
    if (target.textContent !== text) target.textContent = text;
    target.className = `${base} ${classes}`;
  };
  return () => {
    fill(state, "state", replay.state());
    cells.forEach((cell, index) => fill(cell, "cell", replay.lookOf(index)));
    replay.counters().forEach(([, value], index) => (values[index].textContent = value));
  };
}

/**
 * Fills `root` with a player.
 * @param {HTMLElement} root
 * @param {{ solvers: Recording[], cap: number } & Playback} options
 *   `cap` is the most steps that a recording holds.
 * @returns {() => Playback} Stops the player, empties `root` and says where it was. Call it once.
 */
export function mountPlayer(root, { solvers, cap, speed, step = 0, paused = false }) {
  root.innerHTML = MARKUP;
  /** @param {string} name */
  const part = (name) => /** @type {HTMLInputElement} */ (root.querySelector(`.${name}`));
  const replays = solvers.map((recording) => new Replay(recording));
  const redraws = replays.map((replay) => addPanel(part("panels"), replay));
  const longest = Math.max(...replays.map((replay) => replay.length));
  /** One past the last step, where each solver shows its result. */
  const end = longest + 1;
  let position = 0;
  /** The request for the next frame, or 0 while the player is paused. */
  let frame = 0;

  /** @param {number} step */
  function goTo(step) {
    position = Math.max(0, Math.min(step, end));
    const whole = Math.floor(position);
    replays.forEach((replay) => replay.seek(whole));
    redraws.forEach((redraw) => redraw());
    part("seek").valueAsNumber = whole;
    part("position").textContent = `${grouped(Math.min(whole, longest))} / ${grouped(longest)}`;
    if (position === end) setPlaying(false);
  }

  /** @param {number} now */
  function animate(now, before = now) {
    frame = requestAnimationFrame((next) => animate(next, now));
    // A hidden tab gets no frames, and must not leap ahead when it is shown again.
    goTo(position + (Math.min(now - before, 100) / 1000) * Number(part("speed").value));
  }

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    cancelAnimationFrame(frame);
    frame = isPlaying ? requestAnimationFrame(animate) : 0;
    part("play").textContent = isPlaying ? "Pause" : "Play";
  }

  function togglePlaying() {
    if (position === end) goTo(0);
    setPlaying(!frame);
  }

  /** @param {number} steps */
  function stepBy(steps) {
    setPlaying(false);
    goTo(Math.floor(position) + steps);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const action = {
      " ": togglePlaying,
      ArrowLeft: () => stepBy(-1),
      ArrowRight: () => stepBy(1),
    }[event.key];
    const users = event.key === " " ? "select, button, [type=checkbox]" : "select, [type=radio]";
    if (action && !event.altKey && !(/** @type {Element} */ (event.target).matches(users))) {
      event.preventDefault();
      action();
    }
  }

  for (const choice of [...new Set([1, 5, 20, 100, 1000, 10000, speed])].sort((a, b) => a - b)) {
    part("speed").append(new Option(`${grouped(choice)}/s`, `${choice}`, false, choice === speed));
  }
  const cut = solvers.filter((solver) => !solver.verdict).map((solver) => solver.name);
  part("cap").textContent =
    `This page holds at most ${inSteps(cap)} a solver. ` +
    (cut.length ? `Cut off before the end: ${cut.join(", ")}.` : "Every search is here in full.");
  part("seek").max = `${end}`;
  part("position").style.width = `${2 * grouped(longest).length + 2}ch`;
  part("seek").oninput = () => goTo(part("seek").valueAsNumber);
  part("play").onclick = togglePlaying;
  part("back").onclick = () => stepBy(-1);
  part("forward").onclick = () => stepBy(1);
  document.addEventListener("keydown", press);
  root.style.setProperty("--side", `${replays[0].side}`);

  setPlaying(!paused && !matchMedia("(prefers-reduced-motion: reduce)").matches);
  goTo(step);
  return () => {
    const playback = { speed: Number(part("speed").value), step: position, paused: !frame };
    setPlaying(false);
    document.removeEventListener("keydown", press);
    root.replaceChildren();
    return playback;
  };
}
