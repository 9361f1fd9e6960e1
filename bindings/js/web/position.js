// A puzzle with the player's work on it. A change makes a new one, which keeps undo simple.

/** @import { PuzzleRecord } from "./sudoku-kit/index.js" */

const STANDARD_SYMBOLS = "123456789ABCDEFGHIJKLMNOP";

export class Position {
  /** The pencil marks that are part of the puzzle, as bit sets. @type {number[] | null} */
  marks = null;
  /** The candidates that the player or a hint has removed. @type {[cell: number, digit: number][]} */
  struck = [];

  /** An empty grid. @param {string} box The rows and columns of a box, such as `2x3`. */
  constructor(box) {
    this.box = box;
    const [rows, columns] = box.split("x").map(Number);
    this.boxRows = rows;
    this.boxColumns = columns;
    this.side = this.boxRows * this.boxColumns;
    this.symbols = STANDARD_SYMBOLS.slice(0, this.side);
    /** @type {number[]} */
    this.givens = Array(this.side ** 2).fill(0);
    this.answers = this.givens;
  }

  /** @param {PuzzleRecord} record */
  static from({ box, symbols, cells, marks, entered, struck }) {
    const givens = cells.map((digit, cell) => (entered.includes(cell) ? 0 : digit));
    const answers = cells.map((digit, cell) => digit - givens[cell]);
    return new Position(box).with({ symbols, givens, answers, marks, struck });
  }

  /** @param {Partial<Position>} changes */
  with(changes) {
    return Object.assign(new Position(this.box), this, changes);
  }

  /** @param {number} cell @param {number} digit */
  withGiven(cell, digit) {
    const [givens, answers] = [this.givens.with(cell, digit), this.answers.with(cell, 0)];
    const set = digit ? 1 << (digit - 1) : 2 ** this.side - 1;
    // What was ruled out for the old puzzle may be true in the new one.
    return this.with({ givens, answers, marks: this.marks?.with(cell, set) ?? null, struck: [] });
  }

  /** @param {number} cell @param {number} digit */
  withAnswer(cell, digit) {
    return this.givens[cell] ? this : this.with({ answers: this.answers.with(cell, digit) });
  }

  /** Strikes a candidate out or puts it back. 0 puts all back. @param {number} cell @param {number} digit */
  withToggled(cell, digit) {
    const struck = this.struck.filter(([at, it]) => at !== cell || (digit && it !== digit));
    if (digit && this.candidates(cell).includes(digit)) struck.push([cell, digit]);
    return this.with({ struck });
  }

  /** @param {number} cell */
  digit(cell) {
    return this.givens[cell] || this.answers[cell];
  }

  /** Its row, its column and its box, each from 0. @param {number} cell */
  housesOf(cell) {
    const [row, column] = [Math.floor(cell / this.side), cell % this.side];
    return [row, column, row - (row % this.boxRows) + Math.floor(column / this.boxColumns)];
  }

  /** The other cells of its row, its column and its box. @param {number} cell */
  peers(cell) {
    const [row, column] = this.housesOf(cell);
    const corner = (row - (row % this.boxRows)) * this.side + column - (column % this.boxColumns);
    const cells = Array.from(this.symbols, (_, index) => [
      row * this.side + index,
      index * this.side + column,
      corner + Math.floor(index / this.boxColumns) * this.side + (index % this.boxColumns),
    ]);
    return cells.flat().filter((other) => other !== cell);
  }

  /** @param {number} cell */
  clashes(cell) {
    const digit = this.digit(cell);
    return digit > 0 && this.peers(cell).some((other) => this.digit(other) === digit);
  }

  /** @param {number} cell */
  candidates(cell) {
    if (this.digit(cell)) return [];
    const gone = new Set(this.peers(cell).map((other) => this.digit(other)));
    for (const [at, digit] of this.struck) if (at === cell) gone.add(digit);
    const marks = this.marks?.[cell] ?? -1;
    const digits = Array.from(this.symbols, (_, index) => index + 1);
    return digits.filter((digit) => !gone.has(digit) && (marks >> (digit - 1)) & 1);
  }

  /** @param {number[]} digits */
  line(digits) {
    return digits.map((digit) => this.symbols[digit - 1] ?? ".").join("");
  }

  /** The inverse of `line`. @param {string} line */
  digits(line) {
    return this.givens.map((_, cell) => this.symbols.indexOf(line[cell] ?? ".") + 1);
  }

  /** The puzzle as one line, without the player's work. */
  get puzzle() {
    const digitsOf = (/** @type {number} */ set) =>
      Array.from(this.symbols, (_, index) => ((set >> index) & 1) * (index + 1));
    return this.line(this.marks?.flatMap(digitsOf) ?? this.givens);
  }

  /** The givens and the answers as one line. */
  get filled() {
    return this.line(this.givens.map((_, cell) => this.digit(cell)));
  }

  /** How the library must read these lines. An ordinary 9x9 needs no options. */
  get reading() {
    const isOrdinary = this.symbols === "123456789" && !this.marks;
    return isOrdinary ? {} : { box: this.box, symbols: this.symbols };
  }
}
