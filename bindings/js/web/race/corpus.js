// Runs a solver on the puzzles of a race within a budget, and keeps its solutions to be checked.

/** @import * as Kit from "../sudoku-kit/index.js" */
/** @typedef {{ verdicts: Kit.Verdict[], milliseconds: number }} Pass */
/**
 * The spread is of its time, over rounds. It is wrong if its verdicts differ between them.
 * @typedef {Pass & { spread: [number, number], isWrong: boolean }} Attempt
 */

export const BUDGET_MS = 2000;
/** A browser compiles code better once it has run a while, and its clock is coarse. */
const [WARM_UP_MS, ROUND_MS, ROUNDS] = [150, 50, 5];
/** Puzzles are solved in parts of about this long. */
const PART_MS = 10;

/** The library reads a line far faster than a list of numbers. @param {Uint8Array} cells */
const lineOf = (cells) =>
  cells.reduce(
    (line, digit) => line + (digit ? digit.toString(36).toUpperCase() : "."),
    "",
  );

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
    puzzles.forEach((puzzle, index) =>
      this.cells.set(puzzle, index * this.size),
    );
    /** The last solution of each puzzle, unless it failed its check. The same again needs no other. */
    this.latest = new Uint8Array(this.cells.length);
    /** @type {{ index: number, grid: Uint8Array }[]} */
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
          !this.kit.check(
            lineOf(this.#cut(this.cells, index)),
            lineOf(grid),
            options,
          ).valid,
      );
    for (const { index } of wrong) this.#cut(this.latest, index).fill(0);
    return wrong.length === 0;
  }

  /** One pass, or if that is quick the median of some rounds. @param {string} solver @returns {Attempt} */
  time(solver) {
    const started = performance.now();
    const first = this.pass(solver, BUDGET_MS);
    let isWrong = false;
    // A pass that is quicker than this fits in the budget again for the warm-up and each round.
    if (
      performance.now() - started >= ROUNDS * ROUND_MS ||
      first.verdicts.includes("unknown")
    ) {
      return {
        ...first,
        spread: [first.milliseconds, first.milliseconds],
        isWrong,
      };
    }
    /** The mean time of whole passes, repeated for so long. @param {number} milliseconds */
    const repeat = (milliseconds) => {
      let [total, passes] = [0, 0];
      for (
        const end = performance.now() + milliseconds;
        performance.now() < end || !total;
        passes++
      ) {
        const pass = this.solve(solver, 0, this.length, BUDGET_MS);
        isWrong ||= pass.verdicts.some(
          (it, index) => it !== first.verdicts[index],
        );
        total += pass.milliseconds;
      }
      return total / passes;
    };
    repeat(WARM_UP_MS);
    const times = Array.from({ length: ROUNDS }, () => repeat(ROUND_MS)).sort(
      (a, b) => a - b,
    );
    const [low, milliseconds, high] = times.slice(1);
    return {
      verdicts: first.verdicts,
      milliseconds,
      spread: [low, high],
      isWrong,
    };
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
    for (
      let left = budget;
      start < this.length && left > 0;
      left = end - performance.now()
    ) {
      count = start < singlyUntil ? 1 : Math.min(count, this.length - start);
      // The library's time-out is for each puzzle, so those of a part share what is left.
      const part = this.solve(
        solver,
        start,
        count,
        Math.min(left / count, patience),
      );
      const isCut = part.verdicts.includes("unknown");
      if (isCut && count > 1) {
        // One of them needs more than its share. The part's time is not counted, as it is done again.
        singlyUntil = start + count;
        continue;
      }
      whole.milliseconds += part.milliseconds;
      if (isCut) break;
      part.verdicts.forEach(
        (verdict, index) => (whole.verdicts[start + index] = verdict),
      );
      start += count;
      count = part.milliseconds < PART_MS ? 2 * count : Math.ceil(count / 2);
    }
    return whole;
  }

  /**
   * Times some consecutive puzzles, and keeps the solutions that are new.
   * @param {string | undefined} solver
   * @param {number} start
   * @param {number} count
   * @param {number} timeout
   * @returns {Pass}
   */
  solve(solver, start, count, timeout) {
    const { kit, box } = this;
    const puzzles = this.#cut(this.cells, start, count);
    const started = performance.now();
    const { verdicts, solutions } = kit.solveMany(puzzles, {
      solver,
      box,
      timeout,
    });
    const milliseconds = performance.now() - started;
    for (const [index, verdict] of verdicts.entries()) {
      if (verdict === "none" || verdict === "unknown") continue;
      const [grid, known] = [
        this.#cut(solutions, index),
        this.#cut(this.latest, start + index),
      ];
      if (known[0] && grid.every((digit, cell) => digit === known[cell]))
        continue;
      known.set(grid);
      this.unchecked.push({ index: start + index, grid });
    }
    // `solved` is a search that the time-out cut short after its first solution.
    const settled = verdicts.map((verdict) =>
      verdict === "solved" ? "unknown" : verdict,
    );
    return { verdicts: settled, milliseconds };
  }
}
