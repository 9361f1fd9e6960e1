// What a TypeScript user writes must compile, and what is marked must not.

import { type Grade, generate, rate, solve, solveMany, trace } from "sudoku-kit";
import * as classic from "sudoku-kit/classic";

const [puzzle] = generate({ difficulty: "hard", seed: 1n }).puzzles;
export const grade: Grade = rate(puzzle).grade;
export const rating: number = rate(puzzle, { se: true }).er;
export const cells: Uint8Array = solveMany(new Uint8Array(81)).solutions;
export const lines: (string | null)[] = solveMany([puzzle]).solutions;
export const digits = trace(puzzle).map((it) => (it.event === "guess" ? it.digit : 0));
export const hint: classic.Hint = classic.hint(puzzle, { notes: classic.candidates(puzzle) });
classic.generate({ seed: "2026-01-01", difficulty: classic.GRADES[0] });

// @ts-expect-error The small entry has no Sudoku Explainer scale.
classic.rate(puzzle, { se: true });
// @ts-expect-error There may be no solution.
export const solution: string = solve(puzzle).solution;
// @ts-expect-error There is no such grade.
generate({ difficulty: "tricky" });
