// The functions of the package, which `index.d.ts` describes. Each calls the WebAssembly module.

import { CHECKS, checkValue, checked, checkedSeed, listOf, seedBits, textOf } from "./arguments.js";
import { SudokuError, call, json, unpackModule } from "./calls.js";
import packed from "./engine-bytes.js";
import * as engine from "./engine.js";
import { gameFunctions, textIfAny } from "./game.js";

/** @import * as Api from "./index.js" */

/** In the order of `Verdict` in sudoku-core. @type {Api.Verdict[]} */
const VERDICTS = ["unique", "multiple", "solved", "none", "invalid", "unknown"];
/** Puzzles cross to WebAssembly in parts, since its memory never shrinks. */
const PART = 8192;

const READING = ["box", "symbols", "column", "format", "ignoreDrawings"];
const SOLVING = [...READING, "solver", "limit", "timeout"];

engine.initSync({ module: unpackModule(packed) });

export { SudokuError };
export { GRADES } from "./game.js";
export const { candidates, conflicts, generate, hint, rate, solve } = gameFunctions(engine, {
  reading: READING,
  solving: ["solver"],
  rating: ["se"],
  generating: ["se", "pattern", "distinct", "rules", "size"],
});

/** @type {typeof Api.RULES} */
export const RULES = Object.freeze(json(engine.ruleNames));

/**
 * The batch form of a job, in which a refused puzzle has its error as its result.
 * @template Options, Result
 * @param {(puzzle: Api.Puzzle, options: Options | undefined, index: number) => Result} job
 * @returns {Api.Many<Options, Result>}
 */
const many = (job) => (puzzles, options) =>
  listOf(puzzles).map((puzzle, index) => {
    try {
      return job(puzzle, options, index);
    } catch (error) {
      if (error instanceof SudokuError) return error;
      throw error;
    }
  });

/** @type {typeof Api.solvers} */
export const solvers = () => json(engine.solvers);

/** @type {typeof Api.read} */
export function read(source, options = {}) {
  if (typeof source === "string") source = new TextEncoder().encode(source);
  const bytes = source instanceof ArrayBuffer ? new Uint8Array(source) : source;
  if (!ArrayBuffer.isView(bytes)) throw new TypeError("source: expected a string or bytes");
  return json(() => engine.read(bytes, checked(options, [...READING, "maxRecords"])));
}

/** @type {typeof Api.solutions} */
export function solutions(puzzle, options = {}) {
  checked(options, SOLVING, { ...CHECKS, limit: CHECKS.maxSolutions });
  const [list, complete] = json(() => engine.solutions(textOf(puzzle), options));
  // It is not enumerable, so the list still equals any array of the same lines.
  return Object.defineProperty(list, "complete", { value: complete });
}

/**
 * @param {Iterable<Api.Puzzle> | Uint8Array} puzzles
 * @param {Api.SolveOptions} options
 * @returns {Api.Batch<(string | null)[] | Uint8Array>}
 */
export function solveMany(puzzles, options = {}) {
  checked(options, SOLVING);
  if (puzzles instanceof Uint8Array) return unpack(call(() => engine.solveCells(puzzles, options)));
  const texts = listOf(puzzles).map(textOf);
  const parts = [];
  for (let start = 0; start < texts.length; start += PART) {
    parts.push(solveTexts(texts.slice(start, start + PART), options));
  }
  // `concat` copies whole arrays, and is many times as fast as `flatMap`.
  /** @type {<Item>(lists: Item[][]) => Item[]} */
  const joined = (lists) => (lists.shift() ?? []).concat(...lists);
  /** @type {(maps: Map<number, string>[]) => Map<number, string>} */
  const renumbered = (maps) =>
    new Map(maps.flatMap((map, number) => [...map].map(([at, it]) => [number * PART + at, it])));
  return {
    verdicts: joined(parts.map((part) => part.verdicts)),
    solutions: joined(parts.map((part) => part.solutions)),
    counts: joined(parts.map((part) => part.counts)),
    complete: joined(parts.map((part) => part.complete)),
    causes: renumbered(parts.map((part) => part.causes)),
    notes: renumbered(parts.map((part) => part.notes)),
  };
}

/**
 * @param {string[]} texts
 * @param {Api.SolveOptions} options
 * @returns {Api.Batch<(string | null)[]>}
 */
function solveTexts(texts, options) {
  const bytes = new TextEncoder().encode(texts.join("\0"));
  const batch = unpack(call(() => engine.solveTexts(bytes, options)));
  if (batch.verdicts.length > texts.length) {
    // A NUL within a puzzle was taken for a separator. It becomes another unreadable character.
    return solveTexts(
      texts.map((text) => text.replaceAll("\0", "\ufffd")),
      options,
    );
  }
  const lines = new TextDecoder().decode(batch.solutions).split("\n", texts.length);
  return { ...batch, solutions: lines.map((line) => line || null) };
}

/** @param {engine.Batch} batch @returns {Api.Batch<Uint8Array>} */
function unpack(batch) {
  const { verdicts: codes, counts: numbers, complete: flags, solutions } = batch;
  const [causes, notes] = [batch.causes, batch.notes].map((it) => new Map(JSON.parse(it)));
  batch.free();
  const [verdicts, counts, complete] = [0, 1, 2].map(() => Array(codes.length));
  for (let index = 0; index < codes.length; index++) {
    verdicts[index] = VERDICTS[codes[index]];
    counts[index] = numbers[index];
    complete[index] = flags[index] === 1;
  }
  return { verdicts, solutions, counts, complete, causes, notes };
}

/** @type {typeof Api.check} */
export const check = (puzzle, grid, options = {}) =>
  json(() => engine.check(textOf(puzzle), textOf(grid), checked(options, READING)));

/** @type {typeof Api.houses} */
export const houses = (puzzle, options = {}) =>
  json(() => engine.houses(textOf(puzzle), checked(options, READING)));

/** @type {typeof Api.draw} */
export const draw = (puzzle, options = {}) =>
  json(() => engine.draw(textOf(puzzle), checked(options, READING)));

/** @type {typeof Api.convert} */
export function convert(puzzle, to, options = {}) {
  checkValue("to", to, CHECKS.format);
  return json(() => engine.convert(textOf(puzzle), to, checked(options, READING)));
}

/** @type {typeof Api.breaches} */
export function breaches(puzzle, options = {}) {
  const { position } = checked(options, [...READING, "position"]);
  return json(() => engine.breaches(textOf(puzzle), textIfAny(position), options));
}

/** @type {typeof Api.trueCandidates} */
export const trueCandidates = (puzzle, options = {}) =>
  json(() => engine.trueCandidates(textOf(puzzle), checked(options, [...READING, "timeout"])));

/** @type {typeof Api.withGivens} */
export function withGivens(puzzle, cells, options = {}) {
  checkValue("cells", cells, ["object", "a list of digits", (it) => it !== null]);
  const digits = Array.from(cells);
  digits.forEach((digit) => checkValue("a digit of cells", digit, CHECKS.cell));
  const bytes = Uint8Array.from(digits);
  return json(() => engine.withGivens(textOf(puzzle), bytes, checked(options, READING)));
}

/** @type {typeof Api.canon} */
export const canon = (puzzle, options = {}) =>
  json(() => engine.canon(textOf(puzzle), checked(options, READING)));

/**
 * @param {Api.Puzzle} puzzle
 * @param {Api.TraceOptions & { packed?: boolean }} options
 */
export const trace = (puzzle, options = {}) =>
  json(() => engine.trace(textOf(puzzle), checked(options, [...SOLVING, "maxSteps", "packed"])));

/**
 * @param {Api.Puzzle} puzzle
 * @param {Api.ShuffleOptions} options
 * @returns {Api.Shuffled[]}
 */
function shuffleAt(puzzle, options = {}, index = 0) {
  const { seed, solution } = checked(options, [...READING, "seed", "count", "solution"]);
  const [text, grid] = [textOf(puzzle), solution ? textOf(solution) : undefined];
  return json(() => engine.shuffle(text, grid, index, seedBits(checkedSeed(seed)), options));
}

/** @type {typeof Api.shuffleMany} */
export function shuffleMany(puzzles, { solutions = [], ...options } = {}) {
  /** @type {(puzzle: Api.Puzzle, _: unknown, index: number) => Api.Shuffled[]} */
  const job = (puzzle, _, index) =>
    shuffleAt(puzzle, { ...options, solution: solutions[index] }, index);
  return many(job)(puzzles);
}

/**
 * @param {Api.Puzzle} puzzle
 * @param {Api.MinimizeOptions} options
 * @returns {Api.Minimized}
 */
function minimizeAt(puzzle, options = {}, index = 0) {
  const seed = checkedSeed(checked(options, [...READING, "seed", "timeout"]).seed);
  return json(() => engine.minimize(textOf(puzzle), index, seedBits(seed), options));
}

/** @type {typeof Api.spareClues} */
export const spareClues = (puzzle, options = {}) =>
  json(() => engine.spareClues(textOf(puzzle), checked(options, [...READING, "timeout"])));

/** @type {typeof Api.shuffle} */
export const shuffle = (puzzle, options) => shuffleAt(puzzle, options);
/** @type {typeof Api.minimize} */
export const minimize = (puzzle, options) => minimizeAt(puzzle, options);
export const minimizeMany = many(minimizeAt);
export const rateMany = many(rate);
export const hintMany = many(hint);
export const canonMany = many(canon);
