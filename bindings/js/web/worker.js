// The jobs that jobs.js runs off the page's thread. Only this file loads the library.

import { race } from "./race.js";
import * as kit from "./sudoku-kit/index.js";

/** @typedef {{ puzzle: string, reading: kit.ReadOptions }} Subject */
/** @typedef {(result: unknown, label: string, share?: number) => void} Report */
/**
 * @typedef {kit.Solved & { milliseconds: number, other?: string, rating?: kit.Rating,
 *   se?: kit.SeRating }} Solution
 */

/** A browser's clock is coarse and its code starts slow, so a quick search gets its best round. */
const [ROUNDS, ROUND_MS] = [5, 20];

/** The library leaves gzip to the browser. @param {string | Blob} source */
async function contentOf(source) {
  if (typeof source === "string") return source;
  const start = new Uint8Array(await source.slice(0, 2).arrayBuffer());
  if (start[0] !== 0x1f || start[1] !== 0x8b) return source.arrayBuffer();
  const unpacked = new Response(source.stream().pipeThrough(new DecompressionStream("gzip")));
  return unpacked.arrayBuffer().catch(() => {
    throw new Error("the file's gzip data is damaged or cut short");
  });
}

/** The Sudoku Explainer scale is for a 9x9 grid of givens. @param {string} puzzle */
const takesSe = (puzzle) => puzzle.length === 81;

export const JOBS = {
  /** The first two records. @param {{ source: string | Blob, reading: kit.ReadOptions }} request */
  read: async ({ source, reading }) =>
    kit.read(await contentOf(source), { ...reading, maxRecords: 2 }),

  /** @param {kit.GenerateOptions} options */
  generate: (options) => kit.read(kit.generate(options).puzzles[0], { box: options.box }),

  /** @param {Subject} subject @param {Report} report @returns {Solution} */
  solve({ puzzle, reading }, report) {
    const started = performance.now();
    /** @type {Solution} */
    const result = { ...kit.solve(puzzle, reading), milliseconds: performance.now() - started };
    for (let round = 0; round < ROUNDS && result.milliseconds < ROUNDS * ROUND_MS; round++) {
      const again = performance.now();
      let repeats = 1;
      for (kit.solve(puzzle, reading); performance.now() - again < ROUND_MS; repeats++) {
        kit.solve(puzzle, reading);
      }
      const mean = (performance.now() - again) / repeats;
      result.milliseconds = round ? Math.min(mean, result.milliseconds) : mean;
    }
    if (result.verdict === "multiple") {
      result.other = kit.solutions(puzzle, reading).find((it) => it !== result.solution);
    } else if (result.verdict === "unique") {
      report(result, "Grading");
      result.rating = kit.rate(puzzle, reading);
      report(result, "Rating on the Sudoku Explainer scale");
      if (takesSe(puzzle)) result.se = kit.rate(puzzle, { ...reading, se: true });
    }
    return result;
  },

  /** @param {Subject & Pick<kit.HintOptions, "position" | "struck">} request */
  hint: ({ puzzle, reading, position, struck }) =>
    kit.hint(puzzle, { ...reading, position, struck, se: takesSe(puzzle) }),

  /** @param {Subject & { solvers: string[], maxSteps: number }} request @param {Report} report */
  watch: ({ puzzle, reading, solvers, maxSteps }, report) =>
    solvers.map((solver, index) => {
      report(null, `Recording ${solver}`, index / solvers.length);
      return kit.trace(puzzle, { ...reading, solver, maxSteps, timeout: 5000, packed: true });
    }),

  solvers: () => kit.solvers(),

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
    postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
};
postMessage("ready");
