// What a TypeScript user writes must compile, and what is marked must not.

import { type Grade, generate, rate, solve, solveMany, trace } from "sudoku-kit";

const [puzzle] = generate({ difficulty: "hard", seed: 1n }).puzzles;
export const grade: Grade = rate(puzzle).grade;
export const rating: number = rate(puzzle, { se: true }).er;
export const cells: Uint8Array = solveMany(new Uint8Array(81)).solutions;
export const lines: (string | null)[] = solveMany([puzzle]).solutions;
export const digits = trace(puzzle).map((it) => (it.event === "guess" ? it.digit : 0));

// @ts-expect-error There may be no solution.
export const solution: string = solve(puzzle).solution;
// @ts-expect-error There is no such grade.
generate({ difficulty: "tricky" });
