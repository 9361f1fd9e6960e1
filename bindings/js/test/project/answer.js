// What every way of loading the package must work out, with both of its entries.

import { solve } from "sudoku-kit";
import { rate } from "sudoku-kit/classic";

export const PUZZLE = "1.3..4.22.4..3.1";

/** @param {string} puzzle */
export const answer = (puzzle) => `${solve(puzzle).solution} ${rate(puzzle).grade}`;
