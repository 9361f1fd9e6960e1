// Runs a solver on the puzzles of a race within a budget, and keeps its solutions to be checked.

/** @import * as Kit from "../sudoku-kit/index.js" */
/** @typedef {{ verdicts: Kit.Verdict[], milliseconds: number }} Pass */

/** Puzzles are solved in parts of about this long. */
const PART_MS = 10;

/** The library reads a line far faster than a list of numbers. @param {Uint8Array} cells */
const lineOf = (cells) =>
  cells.reduce((line, digit) => line + (digit ? digit.toString(36).toUpperCase() : "."), "");

export class Corpus {
  /**
   * @param {Pick<typeof Kit, "solveMany" | "check">} kit
   * @param {ArrayLike<number>[]} puzzles
   * @param {string} box
   */
  constructor(kit, puzzles, box) {
    this.kit = kit;
    this.box = box;
    this.length = puzzles.length;
    this.size = puzzles[0].length;
    this.cells = new Uint8Array(this.length * this.size);
    puzzles.forEach((puzzle, index) => this.cells.set(puzzle, index * this.size));
    /**
     * Each solver's last solution of each puzzle, unless it failed its check. The same again needs no other.
     * @type {Map<string | undefined, Uint8Array>}
     */
    this.latest = new Map();
    /** @type {{ index: number, grid: Uint8Array, known: Uint8Array }[]} */
    this.unchecked = [];
  }

  /** Some consecutive grids. @param {Uint8Array} grids @param {number} first */
  #cut(grids, first, count = 1) {
    return grids.subarray(first * this.size, (first + count) * this.size);
  }

  /** Whether all solutions since the last call are right. This may take longer than finding them. */
  check() {
    const options = { box: this.box, symbols: "1-9A-P" };
    const wrong = this.unchecked
      .splice(0)
      .filter(
        ({ index, grid }) =>
          !this.kit.check(lineOf(this.#cut(this.cells, index)), lineOf(grid), options).valid,
      );
    for (const { known } of wrong) known.fill(0);
    return wrong.length === 0;
  }

  /**
   * Solves all the puzzles again and again for at least so long, and gives the verdicts of each pass.
   * @param {string} solver
   * @param {number} least
   * @param {number} timeout
   */
  repeat(solver, least, timeout) {
    const batches = [];
    const started = performance.now();
    let milliseconds = 0;
    while (milliseconds < least) {
      batches.push(this.kit.solveMany(this.cells, { solver, box: this.box, timeout }));
      milliseconds = performance.now() - started;
    }
    return { passes: batches.map((batch) => this.#keep(solver, 0, batch)), milliseconds };
  }

  /**
   * Solves the puzzles in order until the budget is spent, or one puzzle has taken `patience`.
   * @param {string | undefined} solver
   * @param {number} budget
   * @returns {Pass}
   */
  pass(solver, budget, patience = budget) {
    /** @type {Pass} */
    const whole = {
      verdicts: Array(this.length).fill("unknown"),
      milliseconds: 0,
    };
    const end = performance.now() + budget;
    let [start, count, singlyUntil] = [0, 1, 0];
    for (let left = budget; start < this.length && left > 0; left = end - performance.now()) {
      count = start < singlyUntil ? 1 : Math.min(count, this.length - start);
      // The library's time-out is for each puzzle, so those of a part share what is left.
      const options = { solver, box: this.box, timeout: Math.min(left / count, patience) };
      const started = performance.now();
      const batch = this.kit.solveMany(this.#cut(this.cells, start, count), options);
      const part = {
        milliseconds: performance.now() - started,
        verdicts: this.#keep(solver, start, batch),
      };
      const isCut = part.verdicts.includes("unknown");
      if (isCut && count > 1) {
        // One of them needs more than its share. The part's time is not counted, as it is done again.
        singlyUntil = start + count;
        continue;
      }
      whole.milliseconds += part.milliseconds;
      if (isCut) break;
      part.verdicts.forEach((verdict, index) => (whole.verdicts[start + index] = verdict));
      start += count;
      count = part.milliseconds < PART_MS ? 2 * count : Math.ceil(count / 2);
    }
    return whole;
  }

  /**
   * Keeps the solutions that are new, and gives the verdicts.
   * @param {string | undefined} solver
   * @param {number} start The batch's first puzzle.
   * @param {Kit.Batch<Uint8Array>} batch
   */
  #keep(solver, start, { verdicts, solutions }) {
    // A new solver starts from the solutions of the one before it, which have been checked.
    const latest =
      this.latest.get(solver) ??
      [...this.latest.values()].at(-1)?.slice() ??
      new Uint8Array(this.cells.length);
    this.latest.set(solver, latest);
    for (const [index, verdict] of verdicts.entries()) {
      if (verdict === "none" || verdict === "unknown") continue;
      const [grid, known] = [this.#cut(solutions, index), this.#cut(latest, start + index)];
      if (known[0] && grid.every((digit, cell) => digit === known[cell])) continue;
      known.set(grid);
      this.unchecked.push({ index: start + index, grid, known });
    }
    // `solved` is a search that the time-out cut short after its first solution.
    return verdicts.map((verdict) => (verdict === "solved" ? "unknown" : verdict));
  }
}
