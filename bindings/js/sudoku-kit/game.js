// The functions that both entries have, each with a WebAssembly module of its own.

import {
  CHECKS,
  checkValue,
  checked,
  checkedSeed,
  packNotes,
  packStruck,
  seedBits,
  textOf,
} from "./arguments.js";
import { json } from "./calls.js";

/** @import * as Classic from "./classic-engine.js" */
/** @import * as Api from "./index.js" */
/** @typedef {"candidates" | "conflicts" | "generate" | "hint" | "rate" | "solve"} Job */

/** @type {typeof Api.GRADES} */
export const GRADES = Object.freeze(["easy", "medium", "hard", "expert", "extreme"]);

const GENERATING = [
  ...["seed", "start", "box", "difficulty", "clues", "holes", "symmetry"],
  ...["hardest", "solutions", "effort"],
];

/** @param {Api.Puzzle | undefined} position */
export const textIfAny = (position) => (position === undefined ? undefined : textOf(position));

/**
 * @param {Pick<typeof Classic, Job> & { rateSe?: typeof Classic.rate }} engine
 * @param {{ reading: string[], solving?: string[], rating?: string[], generating?: string[] }} names
 *   The options that depend on the module.
 */
export function gameFunctions(engine, { reading, solving = [], rating = [], generating = [] }) {
  const solveNames = [...reading, ...solving, "limit", "timeout"];
  const rateNames = [...reading, ...rating, "timeout"];
  const hintNames = [...rateNames, "position", "struck", "notes", "stage", "all"];

  /** @type {typeof Api.solve} */
  const solve = (puzzle, options = {}) =>
    json(() => engine.solve(textOf(puzzle), checked(options, solveNames)));

  /**
   * @param {number | Api.GenerateOptions} count
   * @param {Api.GenerateOptions} options
   * @returns {Api.Generated}
   */
  function generate(count = 1, options = {}) {
    if (typeof count === "object") return generate(1, count);
    checkValue("count", count, CHECKS.count);
    checked(options, [...GENERATING, ...generating], { ...CHECKS, se: CHECKS.box });
    const seed = checkedSeed(options.seed);
    const { difficulty = [] } = options;
    const grades = [difficulty].flat();
    for (const grade of grades) checkValue("difficulty", grade, CHECKS.box);
    return { seed, ...json(() => engine.generate(count, seedBits(seed), { ...options, grades })) };
  }

  /**
   * @param {Api.Puzzle} puzzle
   * @param {Api.RateOptions} options
   */
  function rate(puzzle, options = {}) {
    const job = (checked(options, rateNames).se && engine.rateSe) || engine.rate;
    return json(() => job(textOf(puzzle), options));
  }

  /** @type {typeof Api.hint} */
  function hint(puzzle, options = {}) {
    const { position = puzzle, struck = [], notes = [] } = checked(options, hintNames);
    const [removed, written] = [packStruck(struck), packNotes(notes)];
    return json(() => engine.hint(textOf(puzzle), textOf(position), removed, written, options));
  }

  /** @type {typeof Api.candidates} */
  function candidates(puzzle, options = {}) {
    const { position, struck = [] } = checked(options, [...reading, "position", "struck"]);
    const removed = packStruck(struck);
    return json(() => engine.candidates(textOf(puzzle), textIfAny(position), removed, options));
  }

  /** @type {typeof Api.conflicts} */
  function conflicts(puzzle, options = {}) {
    const { position } = checked(options, [...reading, "position"]);
    return json(() => engine.conflicts(textOf(puzzle), textIfAny(position), options));
  }

  return { candidates, conflicts, generate, hint, rate, solve };
}
