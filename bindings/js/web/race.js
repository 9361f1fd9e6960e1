// Times every solver on the same puzzles, and verifies their answers.

/** @import * as Kit from "./sudoku-kit/index.js" */
/**
 * @typedef {object} Standing
 * @property {string} name
 * @property {string} summary
 * @property {"verified" | "unfinished" | "unconfirmed" | "wrong"} status
 * @property {number} answered The puzzles that it settled in its time.
 * @property {number} milliseconds The time that it spent for each of those.
 */
/**
 * @typedef {object} Race
 * @property {number} puzzles
 * @property {number} skipped Records that are invalid, pencil marks, or of another shape.
 * @property {boolean} isCut Whether there were more records than a race takes.
 * @property {Standing[]} standings
 */
/** @typedef {{ verdicts: Kit.Verdict[], milliseconds: number, isWrong: boolean }} Attempt */

export const MAX_RECORDS = 10_000;
export const BUDGET_MS = 2000;
/** A browser compiles code better once it has run a while, and its clock is coarse. */
const [WARM_UP_MS, TIMING_MS] = [150, 250];
const SETTLED = ["unique", "multiple", "none"];

/**
 * @param {Pick<typeof Kit, "read" | "solvers" | "solveMany" | "check">} kit
 * @param {string | ArrayBuffer} source
 * @param {(race: Race, label: string, share: number) => void} report
 * @returns {Race}
 */
export function race(kit, source, report) {
  const read = kit.read(source, { maxRecords: MAX_RECORDS + 1 });
  const records = read.slice(0, MAX_RECORDS);
  const valid = records.flatMap((it) =>
    it.puzzle === null || it.cause || it.marks || it.variant ? [] : [it],
  );
  if (!valid.length) {
    const cause = read[0].cause ?? "a race takes no pencil marks or variant rules";
    throw new Error(`line ${read[0].line}: ${cause}`);
  }
  const { box, symbols } = valid[0];
  const puzzles = valid.filter((it) => it.box === box).map((it) => it.cells);
  const corpus = new Corpus(kit, puzzles, box);
  const takesShape = (/** @type {Kit.SolverInfo} */ { sides }) =>
    sides[0] <= symbols.length && symbols.length <= sides[1];
  // The list runs from the simplest solver, and the fast ones should show first.
  const solvers = kit.solvers().filter(takesShape).reverse();

  /** @type {Attempt[]} */
  const attempts = [];
  const soFar = () => ({
    puzzles: puzzles.length,
    skipped: records.length - puzzles.length,
    isCut: read.length > MAX_RECORDS,
    standings: attempts.map((attempt, index) => standing(solvers[index], attempt, attempts)),
  });
  for (const [index, { name }] of solvers.entries()) {
    report(soFar(), `Timing ${name}`, index / solvers.length);
    attempts.push(corpus.time(name));
  }
  return soFar();
}

/**
 * Only a solution can be checked alone. That there is no other needs a second solver to agree.
 * @param {Kit.SolverInfo} solver
 * @param {Attempt} attempt
 * @param {Attempt[]} all
 * @returns {Standing}
 */
function standing({ name, summary }, { verdicts, milliseconds, isWrong }, all) {
  let [answered, isConfirmed] = [0, true];
  for (const [index, verdict] of verdicts.entries()) {
    if (!SETTLED.includes(verdict)) continue;
    const votes = all.map((it) => it.verdicts[index]).filter((it) => SETTLED.includes(it));
    const agreeing = votes.filter((vote) => vote === verdict).length;
    answered++;
    isWrong ||= 2 * agreeing < votes.length;
    isConfirmed &&= agreeing > 1 && 2 * agreeing > votes.length;
  }
  const finished = isConfirmed ? "verified" : "unconfirmed";
  const status = isWrong ? "wrong" : answered < verdicts.length ? "unfinished" : finished;
  return { name, summary, status, answered, milliseconds: milliseconds / Math.max(answered, 1) };
}

class Corpus {
  /**
   * @param {Pick<typeof Kit, "solveMany" | "check">} kit
   * @param {number[][]} puzzles
   * @param {string} box
   */
  constructor(kit, puzzles, box) {
    this.kit = kit;
    this.box = box;
    this.length = puzzles.length;
    this.size = puzzles[0].length;
    this.cells = Uint8Array.from(puzzles.flat());
    /** The last solution of each puzzle that passed its check, which need not be checked again. */
    this.checked = new Uint8Array(this.cells.length);
  }

  /** @param {string} solver @returns {Attempt} */
  time(solver) {
    /** @type {Kit.Verdict[]} */
    const verdicts = Array(this.length).fill("unknown");
    let [spent, isWrong] = [0, false];
    // A slow solver must be stopped between puzzles, so the parts start small.
    for (let start = 0, count = 1; start < this.length && spent < BUDGET_MS;) {
      const part = this.solve(solver, start, count, BUDGET_MS - spent);
      part.verdicts.forEach((verdict, index) => (verdicts[start + index] = verdict));
      [start, spent, isWrong] = [start + count, spent + part.milliseconds, isWrong || part.isWrong];
      count = part.milliseconds < 10 ? 2 * count : Math.ceil(count / 2);
    }
    /** The mean time of whole passes, repeated for so long. @param {number} milliseconds */
    const repeat = (milliseconds) => {
      let [total, passes] = [0, 0];
      for (
        const started = performance.now();
        performance.now() - started < milliseconds;
        passes++
      ) {
        const pass = this.solve(solver, 0, this.length, BUDGET_MS);
        isWrong ||= pass.isWrong || pass.verdicts.some((it, index) => it !== verdicts[index]);
        total += pass.milliseconds;
      }
      return total / passes;
    };
    if (spent < TIMING_MS) {
      repeat(WARM_UP_MS);
      spent = repeat(TIMING_MS);
    }
    return { verdicts, milliseconds: spent, isWrong };
  }

  /**
   * Times some consecutive puzzles, and then checks their solutions.
   * @param {string} solver
   * @param {number} start
   * @param {number} count
   * @param {number} timeout
   * @returns {Attempt}
   */
  solve(solver, start, count, timeout) {
    const { kit, box, size } = this;
    /** @param {Uint8Array} grids @param {number} first */
    const cut = (grids, first, length = 1) => grids.subarray(first * size, (first + length) * size);
    const started = performance.now();
    const { verdicts, solutions } = kit.solveMany(cut(this.cells, start, count), {
      solver,
      box,
      timeout,
    });
    const milliseconds = performance.now() - started;
    const isWrong = verdicts.some((verdict, index) => {
      if (verdict === "none" || verdict === "unknown") return false;
      const [grid, known] = [cut(solutions, index), cut(this.checked, start + index)];
      if (known[0] && grid.every((digit, cell) => digit === known[cell])) return false;
      if (!kit.check(cut(this.cells, start + index), grid, { box }).valid) return true;
      known.set(grid);
      return false;
    });
    return { verdicts, milliseconds, isWrong };
  }
}
