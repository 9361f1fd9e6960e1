// One solver's time: a first pass, and then rounds for as long as its budget allows.

/** @import { Corpus } from "./corpus.js" */

export const BUDGET_MS = 2000;
const ROUND_MS = 20;
/** A round is the best of its samples, which are as short as the clock allows, so that some are not interrupted. */
const SAMPLE_MS = Math.min(Math.max(20 * clockStep(), 2), ROUND_MS);
/** A time is steady if the two halves of so many rounds, or more, agree within this factor. */
const [FEWEST_ROUNDS, STEADY] = [4, 1.1];

/** Browsers count in steps of a tenth of a millisecond, or of a whole one. */
function clockStep() {
  const started = performance.now();
  let step = 0;
  while (!step) step = performance.now() - started;
  return step;
}

export class Timing {
  /** Whether a solution failed its check, or a verdict differed between rounds. */
  isWrong = false;
  /** The time of a pass in each round. @type {number[]} */
  #rounds = [];
  #corpus;
  #first;
  #spent;
  #lastCost;

  /** Makes the first pass. @param {Corpus} corpus @param {import("../sudoku-kit/index.js").SolverInfo} solver */
  constructor(corpus, solver) {
    const started = performance.now();
    this.solver = solver;
    this.#corpus = corpus;
    this.#first = corpus.pass(solver.name, BUDGET_MS);
    this.verdicts = this.#first.verdicts;
    this.#spent = this.#lastCost = performance.now() - started;
    if (this.#first.milliseconds >= ROUND_MS) this.#rounds.push(this.#first.milliseconds);
  }

  /** That of the best round. Other programs and code that is not yet optimised can only add to it. */
  get milliseconds() {
    return this.#rounds.length ? Math.min(...this.#rounds) : this.#first.milliseconds;
  }

  get isSteady() {
    const half = this.#rounds.length / 2;
    const bests = [this.#rounds.slice(0, half), this.#rounds.slice(half)].map((it) =>
      Math.min(...it),
    );
    return this.#rounds.length >= FEWEST_ROUNDS && Math.max(...bests) <= STEADY * this.milliseconds;
  }

  get hasTimeLeft() {
    return !this.verdicts.includes("unknown") && this.#spent + this.#lastCost <= BUDGET_MS;
  }

  /** Times one more round, if the budget has room for it. */
  round() {
    if (!this.hasTimeLeft) return;
    const started = performance.now();
    let best = Infinity;
    while (best === Infinity || performance.now() - started < ROUND_MS) {
      const { passes, milliseconds } = this.#corpus.repeat(this.solver.name, SAMPLE_MS, BUDGET_MS);
      best = Math.min(best, milliseconds / passes.length);
      this.isWrong ||= passes.some((verdicts) =>
        verdicts.some((it, index) => it !== "unknown" && it !== this.verdicts[index]),
      );
    }
    this.#rounds.push(best);
    this.#lastCost = performance.now() - started;
    this.#spent += this.#lastCost;
  }
}
