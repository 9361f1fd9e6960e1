import { solve } from "sudoku-kit";

const { verdict, solution } = solve("1.3..4.22.4..3.1");
document.body.appendChild(document.createElement("output")).append(`${verdict} ${solution}`);
