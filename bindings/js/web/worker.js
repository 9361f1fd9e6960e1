// The jobs that task.js runs off the page's thread, since they may take long.

import { contentOf } from "./files.js";
import { readStart } from "./game.js";
import { race } from "./race/race.js";
import * as kit from "./sudoku-kit/index.js";
import { causeOf } from "./words.js";

/** @import { Work } from "./game.js" */
/** @typedef {(result: unknown, label: string, share?: number) => void} Report */
/**
 * @typedef {object} Solution
 * @property {kit.Verdict} verdict
 * @property {string | null} cause
 * @property {number} milliseconds
 * @property {number[][]} grids No solution, the only one, or two that differ.
 * @property {kit.Rating} [rating]
 * @property {kit.SeRating} [se]
 */

/** A browser's clock is coarse and its code starts slow, so a quick search gets its best round. */
const [ROUNDS, ROUND_MS] = [5, 20];

/** @param {string} line */
const recordOf = (line) => /** @type {kit.PuzzleRecord} */ (kit.read(line)[0]);
/** The Sudoku Explainer scale is for classic 9x9 grids. @param {kit.PuzzleRecord} record */
const takesSe = ({ box, variant }) => box === "3x3" && !variant;
/** Each round of a count starts again with more time, so that the page has a figure to show. */
const COUNT_ROUNDS_MS = [200, 2000, 20_000];

/** @param {string} puzzle */
function timedSolve(puzzle) {
  const started = performance.now();
  const result = { ...kit.solve(puzzle), milliseconds: performance.now() - started };
  for (let round = 0; round < ROUNDS && result.milliseconds < ROUNDS * ROUND_MS; round++) {
    const again = performance.now();
    let repeats = 1;
    for (kit.solve(puzzle); performance.now() - again < ROUND_MS; repeats++) kit.solve(puzzle);
    const mean = (performance.now() - again) / repeats;
    result.milliseconds = round ? Math.min(mean, result.milliseconds) : mean;
  }
  return result;
}

export const JOBS = {
  /** The first two records. @param {{ source: string | Blob, reading: kit.ReadOptions }} request */
  async read({ source, reading }) {
    const content = typeof source === "string" ? source : await contentOf(source);
    return readStart(content, reading);
  },

  /** @param {kit.GenerateOptions} options */
  generate: (options) => kit.generate(options).puzzles[0],

  /** @param {string} puzzle @param {Report} report @returns {Solution} */
  solve(puzzle, report) {
    const { verdict, solution, cause, milliseconds } = timedSolve(puzzle);
    const lines = verdict === "multiple" ? kit.solutions(puzzle) : solution ? [solution] : [];
    const record = recordOf(puzzle);
    const digitsOf = (/** @type {string} */ line) =>
      Array.from(line.slice(-record.givens.length), (it) => record.symbols.indexOf(it) + 1);
    /** @type {Solution} */
    const result = { verdict, cause, milliseconds, grids: lines.map(digitsOf) };
    if (verdict !== "unique") return result;
    report(result, "Grading");
    result.rating = kit.rate(puzzle);
    if (!takesSe(record)) return result;
    report(result, "Rating on the Sudoku Explainer scale");
    return { ...result, se: kit.rate(puzzle, { se: true }) };
  },

  /** @param {string} puzzle @param {Report} report */
  count(puzzle, report) {
    for (let round = 0; ; round++) {
      const result = kit.solve(puzzle, { limit: Infinity, timeout: COUNT_ROUNDS_MS[round] });
      if (result.complete || round === COUNT_ROUNDS_MS.length - 1) return result;
      report(result, "Counting");
    }
  },

  /** @param {string} puzzle */
  trueCandidates: (puzzle) => kit.trueCandidates(puzzle),

  /** @param {{ puzzle: string, position: kit.Puzzle, notes: number[][], struck: Work["struck"] }} request */
  hint({ puzzle, position, notes, struck }) {
    // With every cell's marks stated, a hint is one step, and starts from what the player sees.
    const marks = kit
      .candidates(puzzle)
      .map((all, cell) => (notes[cell].length ? notes[cell] : all));
    const record = recordOf(puzzle);
    const box = record.variant ? undefined : record.box;
    return kit.hint(puzzle, { box, position, notes: marks, struck, se: takesSe(record) });
  },

  /** @param {{ puzzle: string, solvers: string[], maxSteps: number }} request @param {Report} report */
  watch: ({ puzzle, solvers, maxSteps }, report) =>
    solvers.map((solver, index) => {
      report(null, `Recording ${solver}`, index / solvers.length);
      return kit.trace(puzzle, { solver, maxSteps, timeout: 5000, packed: true });
    }),

  /** @param {string | Blob} source A built-in corpus, or a file. @param {Report} report */
  async race(source, report) {
    if (typeof source !== "string") return race(kit, await contentOf(source), report);
    const response = await fetch(`corpora/${source}.txt`);
    if (!response.ok) throw new Error(`cannot fetch the corpus: status ${response.status}`);
    return race(kit, await response.arrayBuffer(), report);
  },
};

/** @param {MessageEvent<{ name: keyof typeof JOBS, request: never }>} event */
onmessage = async ({ data: { name, request } }) => {
  /** @type {Report} */
  const report = (result, label, share) => postMessage({ result, progress: { label, share } });
  try {
    postMessage({ result: await JOBS[name](request, report) });
  } catch (error) {
    postMessage({ error: causeOf(error) });
  }
};
