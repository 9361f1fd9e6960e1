// A puzzle with the player's work on it. The puzzle is a text, which only the library interprets.
// A change makes a new game.

import * as kit from "./sudoku-kit/index.js";

/** @typedef {[cell: number, digit: number]} Mark A note, or a candidate that is struck out. */
/**
 * @typedef {object} Work
 * @property {number[]} entries
 * @property {Mark[]} notes
 * @property {Mark[]} struck
 * @property {string} remark What the reader said of the puzzle's source, which its text does not hold.
 */

/** The first record, unless it is no puzzle. @param {ReturnType<typeof kit.read>} records */
export function firstOf([record]) {
  if (record.puzzle === null) throw new Error(`line ${record.line}: ${record.cause}`);
  return record;
}

/**
 * The first two records. ISS text states a few clues, such as a maximum, as other clues that say the
 * same, so a puzzle that has one stays an f-puzzles link.
 * @param {string | ArrayBuffer} source
 * @param {kit.ReadOptions} reading
 */
export function readStart(source, reading) {
  const records = kit.read(source, { ...reading, maxRecords: 2 });
  const [first] = records;
  if (records.length > 1 || first.puzzle === null) return records;
  const text = typeof source === "string" ? source : new TextDecoder().decode(source);
  // The order of the clues does not matter.
  const lookOf = (/** @type {string} */ it) => `${kit.draw(it, reading).svg.split(/[<M]/).sort()}`;
  try {
    if (lookOf(text) !== lookOf(first.puzzle))
      return [{ ...first, puzzle: kit.convert(text, "fpuzzles", reading) }];
  } catch {
    // What no link can hold loses only its look.
  }
  return records;
}

/** @param {Mark[]} marks @param {Mark} mark */
const has = (marks, [cell, digit]) => marks.some(([at, it]) => at === cell && it === digit);
/** The digit 0 stands for all of a cell's. @param {Mark[]} marks @param {Mark} mark */
const without = (marks, [cell, digit]) =>
  marks.filter(([at, it]) => at !== cell || (digit && it !== digit));

export class Game {
  /** @type {number[][] | undefined} */
  #candidates;
  /** @type {kit.Breach[] | undefined} */
  #breaches;

  /**
   * Work that does not fit the puzzle is dropped.
   * @param {string} puzzle One line, which needs no options to be read.
   * @param {Partial<Work>} work
   */
  constructor(puzzle, { entries = [], notes = [], struck = [], remark = "" } = {}) {
    const record = firstOf(kit.read(puzzle));
    this.puzzle = puzzle.startsWith("https:") ? puzzle : record.puzzle;
    this.box = record.box;
    this.symbols = record.symbols;
    this.side = record.symbols.length;
    this.givens = record.givens;
    this.isVariant = record.variant;
    this.remark = remark;
    this.hasPencilMarks = record.marks !== null;
    const hasClues = this.isVariant || this.hasPencilMarks || this.givens.some(Boolean);
    /** A puzzle that is empty or contradicts itself is still being set. */
    this.isPlayable = !record.cause && hasClues;
    this.houses = kit.houses(puzzle);

    const fits = (/** @type {Mark} */ [cell, digit]) =>
      this.givens[cell] === 0 && digit >= 1 && digit <= this.side;
    this.entries = this.givens.map((_, cell) => (fits([cell, entries[cell]]) ? entries[cell] : 0));
    this.notes = notes.filter(fits);
    this.struck = struck.filter(fits);
    /** The givens and the entries. */
    this.digits = this.givens.map((given, cell) => given || this.entries[cell]);
  }

  /** @param {string} box The rows and columns of a box, such as `2x3`. */
  static empty(box) {
    const [rows, columns] = box.split("x").map(Number);
    return new Game(`${box}:${".".repeat((rows * columns) ** 2)}`);
  }

  /** A record may hold a player's work too. @param {kit.PuzzleRecord} record */
  static from({ puzzle, givens: cells, entered, struck, note }) {
    const givens = cells.map((digit, cell) => (entered.includes(cell) ? 0 : digit));
    const work = { entries: cells, struck, remark: note ?? "" };
    return new Game(entered.length ? kit.withGivens(puzzle, givens) : puzzle, work);
  }

  /** @param {Partial<Work>} changes */
  with(changes, puzzle = this.puzzle) {
    const { entries, notes, struck, remark } = this;
    return new Game(puzzle, { entries, notes, struck, remark, ...changes });
  }

  /** The player's work stays, unless the size changes. @param {kit.PuzzleRecord} record */
  withPuzzle({ puzzle, symbols }) {
    if (puzzle === this.puzzle) return this;
    return symbols.length === this.side ? this.with({ struck: [] }, puzzle) : new Game(puzzle);
  }

  /** @param {number} cell @param {number} digit 0 erases. */
  withGiven(cell, digit) {
    if (digit === this.givens[cell]) return this.withEntry(cell, 0);
    // What was ruled out for the old puzzle may be true in the new one.
    return this.with({ struck: [] }, kit.withGivens(this.puzzle, this.givens.with(cell, digit)));
  }

  /** @param {number} cell @param {number} digit 0 erases the entry, or else the notes. */
  withEntry(cell, digit) {
    if (!digit && !this.entries[cell]) return this.withNoteToggled(cell, 0);
    return this.with({ entries: this.entries.with(cell, digit) });
  }

  /** @param {number} cell @param {number} digit 0 erases all. */
  withNoteToggled(cell, digit) {
    if (this.digits[cell]) return this;
    const isNew = digit && !has(this.notes, [cell, digit]);
    const notes = without(this.notes, [cell, digit]);
    return this.with({ notes: isNew ? [...notes, [cell, digit]] : notes });
  }

  /** Strikes out what the cell shows, or puts it back. @param {number} cell @param {number} digit 0 puts all back. */
  withStrikeToggled(cell, digit) {
    if (this.digits[cell]) return this;
    if (this.notesByCell[cell].length)
      return this.with({ notes: without(this.notes, [cell, digit]) });
    if (this.candidates[cell].includes(digit)) return this.withRemoved([[cell, digit]]);
    return this.with({ struck: without(this.struck, [cell, digit]) });
  }

  /** Takes digits from both the candidates and the notes. @param {Mark[]} marks */
  withRemoved(marks) {
    const struck = [...marks.reduce(without, this.struck), ...marks];
    return this.with({ struck, notes: marks.reduce(without, this.notes) });
  }

  get notesByCell() {
    const lists = this.givens.map(() => /** @type {number[]} */ ([]));
    for (const [cell, digit] of this.notes) lists[cell].push(digit);
    return lists;
  }

  /** The givens and the entries, as the library takes them. Bare cells would not tell a prime size. */
  get position() {
    return this.isVariant ? kit.withGivens(this.puzzle, this.digits) : this.digits;
  }

  get candidates() {
    return (this.#candidates ??= kit.candidates(this.puzzle, {
      position: this.position,
      struck: this.struck,
    }));
  }

  get breaches() {
    return (this.#breaches ??= kit.breaches(this.puzzle, { position: this.position }));
  }

  /** @param {Game} other */
  equals(other) {
    return this.#looksLike(other) && `${this.struck}` === `${other.struck}`;
  }

  /** @param {Game} other */
  differsOnlyInStruck(other) {
    return this.#looksLike(other) && !this.equals(other);
  }

  /** @param {Game} other */
  #looksLike(other) {
    const look = (/** @type {Game} */ it) => `${it.puzzle} ${it.entries} ${it.notes} ${it.remark}`;
    return look(this) === look(other);
  }
}
