"use strict";

const KINDS = ["guess", "deduce", "retreat", "deadEnd", "solution", "segment", "largeSegment", "other"];
const COUNTERS = {
  steps: "steps", guess: "guesses", deduce: "deductions",
  retreat: "retreats", deadEnd: "dead ends", solution: "solutions",
};

const element = (id) => document.getElementById(id);
const recording = JSON.parse(element("recording").textContent);
const { boxRows, givens, symbols } = recording.solvers[0];
const side = symbols.length;
const boxColumns = side / boxRows;

const grouped = (number) => number.toLocaleString("en");
const inSteps = (count) => `${grouped(count)} ${count === 1 ? "step" : "steps"}`;
const symbol = (digit) => symbols[digit - 1] ?? "";
const rowOf = (cell) => Math.floor(cell / side);
const columnOf = (cell) => cell % side;
const boxOf = (cell) => Math.floor(rowOf(cell) / boxRows) * boxRows + Math.floor(columnOf(cell) / boxColumns);
const nameOf = (cell) => `r${rowOf(cell) + 1}c${columnOf(cell) + 1}`;
const shareAHouse = (cell, other) => [rowOf, columnOf, boxOf].some((house) => house(cell) === house(other));

/** A board and its counters, rebuilt from one solver's steps. */
class Replay {
  constructor(solver) {
    this.solver = solver;
    this.length = solver.steps.length / 3;
    this.hasSegments = solver.steps.some((kind, index) => index % 3 === 0 && /segment/i.test(KINDS[kind]));
    this.rewind();
  }

  rewind() {
    this.cells = givens.map((digit) => ({ kind: digit ? "given" : "blank", digit }));
    this.counts = Object.fromEntries(["steps", ...KINDS].map((name) => [name, 0]));
    this.pivots = [];
    this.last = this.firstSolution = this.batches = null;
  }

  seek(step) {
    if (step < this.counts.steps) this.rewind();
    while (this.counts.steps < Math.min(step, this.length)) this.takeStep();
    this.hasEnded = step > this.length;
  }

  takeStep() {
    const at = 3 * this.counts.steps++;
    const { [at]: index, [at + 1]: cell, [at + 2]: value } = this.solver.steps;
    const kind = KINDS[index];
    this.counts[kind]++;
    this.last = { kind, cell, digit: value, step: this.counts.steps };
    if (kind === "guess" || kind === "deduce" || kind === "retreat") {
      this.cells[cell] = this.last;
    } else if (kind === "solution") {
      this.firstSolution ??= [...this.cells];
    } else if (kind === "segment" || kind === "largeSegment") {
      this.pivots = [...this.pivots.filter((old) => !shareAHouse(old, cell)), cell];
      this.batches = kind === "segment" ? grouped(value) : "too many";
    }
  }

  /** What the solver is doing, and the class that colours it. */
  state() {
    const { verdict } = this.solver;
    if (this.hasEnded) {
      if (!verdict) return [`cut off at ${inSteps(this.length)}`, "retreat"];
      return verdict === "none" ? ["no solution", "retreat"] : [`done: ${verdict}`, "success"];
    }
    const { kind, cell, digit } = this.last ?? {};
    switch (kind) {
      case "guess": case "deduce": return [`${kind} ${nameOf(cell)} = ${symbol(digit)}`, kind];
      case "retreat": return [`retreat ${nameOf(cell)}`, kind];
      case "deadEnd": return ["dead end", "retreat"];
      case "solution": return ["a solution", "success"];
      case "segment": case "largeSegment": return [`pivot ${nameOf(cell)}`, "turn"];
      default: return ["", ""];
    }
  }

  /** The text of a cell, and its classes. */
  lookOf(index) {
    const isLive = !(this.hasEnded && this.solver.verdict);
    // A search that proves uniqueness ends by taking its solution back.
    const cell = ((!isLive && this.firstSolution) || this.cells)[index];
    const isRetreat = cell.kind === "retreat";
    const hasFaded = isRetreat && (!isLive || this.counts.steps - cell.step >= 2 * side);
    const pivot = this.pivots.at(-1);
    const classes = {
      [cell.kind]: !hasFaded,
      latest: isLive && cell === this.last,
      pivot: isLive && this.pivots.includes(index),
      segment: isLive && pivot !== undefined && cell.kind !== "given" && shareAHouse(index, pivot),
      "box-right": (columnOf(index) + 1) % boxColumns === 0 && columnOf(index) + 1 < side,
      "box-bottom": (rowOf(index) + 1) % boxRows === 0 && rowOf(index) + 1 < side,
    };
    const text = isRetreat && !hasFaded ? "×" : symbol(cell.digit);
    return [text, Object.keys(classes).filter((name) => classes[name]).join(" ")];
  }

  counters() {
    const counters = Object.entries(COUNTERS).map(([name, label]) => [label, grouped(this.counts[name])]);
    if (this.hasSegments) {
      counters.push(["pivot", this.pivots.length ? nameOf(this.pivots.at(-1)) : "-"]);
      counters.push(["batches", this.batches ?? "-"]);
    }
    return counters;
  }
}

function add(parent, tag, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  return child;
}

/** Adds a solver's panel to the page, and returns the function that redraws it. */
function addPanel(replay) {
  const panel = element("panel").content.firstElementChild.cloneNode(true);
  const part = (selector) => panel.querySelector(selector);
  part(".name").textContent = replay.solver.name;
  part(".summary").textContent = replay.solver.summary;
  part(".grid").setAttribute("aria-label", `The grid of ${replay.solver.name}`);
  const cells = givens.map(() => add(part(".grid"), "span"));
  const values = replay.counters().map(([label]) => {
    const counter = add(part("dl"), "div");
    add(counter, "dt", label);
    return add(counter, "dd");
  });
  document.querySelector("main").append(panel);

  const fill = (target, base, [text, classes]) => {
    target.textContent = text;
    target.className = `${base} ${classes}`;
  };
  return () => {
    fill(part(".state"), "state", replay.state());
    cells.forEach((cell, index) => fill(cell, "cell", replay.lookOf(index)));
    replay.counters().forEach(([, value], index) => { values[index].textContent = value; });
  };
}

const replays = recording.solvers.map((solver) => new Replay(solver));
const redraws = replays.map(addPanel);
const longest = Math.max(...replays.map((replay) => replay.length));
/** One past the last step, where each solver shows its result. */
const end = longest + 1;
let position = 0;
let isPlaying = false;

function goTo(step) {
  position = Math.max(0, Math.min(step, end));
  const whole = Math.floor(position);
  replays.forEach((replay) => replay.seek(whole));
  redraws.forEach((redraw) => redraw());
  element("seek").value = whole;
  element("position").value = `${grouped(Math.min(whole, longest))} / ${grouped(longest)}`;
  if (position === end) setPlaying(false);
}

function setPlaying(value) {
  isPlaying = value;
  element("play").textContent = value ? "Pause" : "Play";
}

function togglePlaying() {
  if (position === end) goTo(0);
  setPlaying(!isPlaying);
}

function stepBy(steps) {
  setPlaying(false);
  goTo(Math.floor(position) + steps);
}

function animate(now, before = now) {
  // A hidden tab gets no frames, and must not leap ahead when it is shown again.
  const seconds = Math.min(now - before, 100) / 1000;
  if (isPlaying) goTo(position + seconds * element("speed").value);
  requestAnimationFrame((next) => animate(next, now));
}

function describeCap() {
  const cut = recording.solvers.filter((solver) => !solver.verdict).map((solver) => solver.name);
  const outcome = cut.length ? `Cut off before the end: ${cut.join(", ")}.` : "Every search is here in full.";
  element("cap").textContent = `This page holds at most ${inSteps(recording.cap)} a solver. ${outcome}`;
}

function wireControls() {
  const speeds = [...new Set([1, 5, 20, 100, 1000, 10000, recording.speed])].sort((a, b) => a - b);
  for (const speed of speeds) {
    element("speed").add(new Option(`${grouped(speed)}/s`, speed, false, speed === recording.speed));
  }
  element("seek").max = end;
  element("position").style.width = `${2 * grouped(longest).length + 2}ch`;
  element("seek").oninput = (event) => goTo(Number(event.target.value));
  element("play").onclick = togglePlaying;
  element("back").onclick = () => stepBy(-1);
  element("forward").onclick = () => stepBy(1);
  document.onkeydown = (event) => {
    const action = { " ": togglePlaying, ArrowLeft: () => stepBy(-1), ArrowRight: () => stepBy(1) }[event.key];
    const isForControl = event.key === " " ? event.target.matches("button, select") : event.target.matches("select");
    if (action && !isForControl && !event.altKey) {
      event.preventDefault();
      action();
    }
  };
}

document.body.style.setProperty("--side", side);
document.body.classList.toggle("has-segments", replays.some((replay) => replay.hasSegments));
describeCap();
wireControls();
// `#123` opens the page paused at that step.
const linkedStep = /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : null;
goTo(linkedStep ?? 0);
setPlaying(linkedStep === null && !matchMedia("(prefers-reduced-motion: reduce)").matches);
requestAnimationFrame(animate);
