/**
 * What a game needs, in a small download. Each function gives what its namesake in `sudoku-kit` does.
 *
 * A puzzle is a plain grid: a symbol for each cell, with `.` or `0` for a blank and any white space
 * between, or an array of cells or of rows.
 */

import type * as Kit from "./index.js";

export { GRADES, SudokuError } from "./index.js";
export type { Candidate, Cell, Conflict, ErrorCode, Generated, Grade, Hint } from "./index.js";
export type { HintStep, Notes, Puzzle, Rating, Seed, Solved, Verdict } from "./index.js";

/** Without the options that only `sudoku-kit` has. */
type Plain<Options> = Omit<
  Options,
  | Exclude<keyof Kit.ReadOptions, "box">
  | "solver"
  | "se"
  | "pattern"
  | "distinct"
  | "rules"
  | "size"
>;

export function solve(puzzle: Kit.Puzzle, options?: Plain<Kit.SolveOptions>): Kit.Solved;
export function generate(count?: number, options?: Plain<Kit.GenerateOptions>): Kit.Generated;
export function generate(options: Plain<Kit.GenerateOptions>): Kit.Generated;
export function rate(puzzle: Kit.Puzzle, options?: Plain<Kit.RateOptions>): Kit.Rating;
export function hint(puzzle: Kit.Puzzle, options?: Plain<Kit.HintOptions>): Kit.Hint;
export function candidates(puzzle: Kit.Puzzle, options?: Plain<Kit.CandidateOptions>): number[][];
export function conflicts(puzzle: Kit.Puzzle, options?: Plain<Kit.PositionOptions>): Kit.Conflict[];
