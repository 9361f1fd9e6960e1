// What a game needs, from both entries of the installed package.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as whole from "sudoku-kit";
import * as classic from "sudoku-kit/classic";

const SMALL = "1.....2..3.....4";

for (const [entry, kit] of Object.entries({ whole, classic })) {
  test(`${entry}: candidates and conflicts follow the player`, () => {
    assert.deepEqual(kit.candidates(SMALL).slice(0, 4), [[], [2, 4], [3, 4], [3]]);
    const position = ".4" + ".".repeat(14);
    assert.deepEqual(kit.candidates(SMALL, { position }).slice(0, 3), [[], [], [3]]);
    assert.deepEqual(kit.candidates(SMALL, { struck: [[1, 4]] })[1], [2]);
    assert.deepEqual(kit.conflicts(SMALL, { position }), []);
    assert.deepEqual(kit.conflicts(SMALL, { position: "...1" + ".".repeat(12) }), [
      { cells: [0, 3], digit: 1, house: "row 1" },
    ]);
    assert.throws(() => kit.conflicts(SMALL, { position: ".".repeat(81) }), /position is 9x9/);
  });

  test(`${entry}: only the cells that have notes can have lost their digit`, () => {
    const { puzzles, solutions } = kit.generate({ seed: 1 });
    const [puzzle] = puzzles;
    const cell = puzzle.indexOf(".");
    const digit = Number(solutions[0]?.[cell]);
    const listed = Array.from(puzzle, (_, at) => (at === cell ? [digit] : []));
    for (const notes of [{ [cell]: [digit] }, listed, new Map([[cell, new Set([digit])]])]) {
      assert.deepEqual(kit.hint(puzzle, { notes }).mistakes, []);
    }
    const { mistakes } = kit.hint(puzzle, { notes: { [cell]: [(digit % 9) + 1] } });
    assert.deepEqual(
      mistakes.map((it) => it.kind),
      ["lost_candidate"],
    );
    assert.throws(() => kit.hint(puzzle, { notes: { 0: [0] } }), /a digit of notes/);
    assert.throws(() => kit.hint(puzzle, { notes: { 99: [1] } }), /notes: .* cell 99/);
    assert.throws(() => kit.candidates(puzzle, { struck: [[0, 10]] }), /struck: .* digit 10/);
  });

  test(`${entry}: hints lead a player with notes in one cell to the solution`, () => {
    const { puzzles, solutions } = kit.generate({ seed: 2, difficulty: "hard" });
    const position = Array.from(puzzles[0], (symbol) => Number(symbol) || 0);
    const cell = position.lastIndexOf(0);
    const notes = { [cell]: new Set(kit.candidates(position)[cell]) };
    for (let turn = 0; turn < 90; turn++) {
      for (const { place, remove = [] } of kit.hint(puzzles[0], { position, notes }).steps) {
        if (place) position[place.row * 9 + place.column - 10] = place.digit;
        for (const it of remove) notes[it.row * 9 + it.column - 10]?.delete(it.digit);
      }
    }
    assert.equal(position.join(""), solutions[0]);
  });

  test(`${entry}: a string is a seed, and every grade is listed`, () => {
    const made = (/** @type {whole.Seed} */ seed) => kit.generate({ seed }).puzzles;
    assert.deepEqual(made("foobar"), made(0x85944171f73967e8n));
    assert.deepEqual(made("42"), made(42));
    assert.notDeepEqual(made("2026-01-01"), made("2026-01-02"));
    const mixed = kit.generate(5, { seed: 1, difficulty: kit.GRADES }).puzzles;
    assert.deepEqual(
      mixed.map((puzzle) => kit.rate(puzzle).grade),
      kit.GRADES,
    );
    assert.throws(() => kit.generate({ difficulty: /** @type {never} */ (null) }), TypeError);
    const difficulty = /** @type {never} */ ("tricky");
    assert.throws(
      () => kit.generate({ difficulty }),
      new RegExp(`of ${kit.GRADES.join(", ")}, but`),
    );
  });
}

test("pencil marks in one cell leave the others open", () => {
  const marks = (/** @type {string} */ symbol, /** @type {number} */ cell) =>
    cell === 1 ? ".2.4" : "1234".replace(/./g, (digit) => (digit === symbol ? digit : "."));
  const position = `2x2:${Array.from(SMALL, marks).join("")}`;
  assert.equal(whole.hint(SMALL, { position }).status, "hint");
});

test("houses are named as conflicts name them", () => {
  const houses = whole.houses(".".repeat(36), { box: "3x2" });
  assert.equal(houses.length, 18);
  assert.deepEqual(houses.find((it) => it.name === "box 2")?.cells, [2, 3, 8, 9, 14, 15]);
  const jigsaw = whole.houses(".Shape~4x4.NoBoxes.Jigsaw~0001011122232333");
  assert.deepEqual(jigsaw[9], { name: "the region at r1c4", cells: [3, 5, 6, 7] });
  assert.equal(whole.houses(".Shape~5x5").length, 10);
});

test("a variant is drawn, converted, and checked as it is played", () => {
  const killer = ".Shape~4x4.Cage~3~R1C1~R1C2";
  const { svg, sentences } = whole.draw(killer);
  assert.match(svg, /^<svg.*>3<\/text>/);
  assert.match(sentences[1], /dashed cage/);
  assert.equal(whole.convert(whole.convert(killer, "sudokupad"), "iss"), killer);
  assert.throws(() => whole.convert(killer, "grid"), { code: "unsupported" });
  assert.deepEqual(whole.breaches(killer, { position: "4".padEnd(16, ".") }), [
    { cells: [0], text: "The 3 cage at r1c1 is broken." },
  ]);
  const { candidates, complete } = whole.trueCandidates(killer);
  assert.deepEqual([candidates[1], candidates[2], complete], [[1, 2], [3, 4], true]);
});

test("other givens keep a puzzle's shape, symbols, marks and rules", () => {
  const recordOf = (/** @type {string} */ text) =>
    /** @type {whole.PuzzleRecord} */ (whole.read(text)[0]);
  for (const [tag, side] of Object.entries({ "2x2": 4, "3x2": 6, "4x4/0-F": 16, "5x5": 25 })) {
    const empty = recordOf(`${tag}:${".".repeat(side ** 2)}`);
    for (let filled = 0; filled <= side ** 2; filled += side) {
      const cells = empty.cells.map((_, cell) => (cell < filled ? 1 + (cell % (side - 1)) : 0));
      const edited = recordOf(whole.withGivens(empty.puzzle, cells));
      assert.deepEqual([edited.box, edited.symbols], [empty.box, empty.symbols]);
      assert.deepEqual(edited.cells, cells);
    }
  }
  const cells = [0, 3, ...Array(14).fill(0)];
  const marks = whole.withGivens(`2x2:1....234.2.4${"1234".repeat(13)}`, cells);
  assert.deepEqual(recordOf(marks).marks?.slice(0, 3), [0b1111, 0b0100, 0b1010]);
  assert.match(whole.withGivens(".AntiKnight", Array(81).fill(0).with(0, 7)), /AntiKnight/);
  const parity = ".Shape~4x4.V~R4C1~R4C2.~R1C2_2_4~R1C3_1_3";
  assert.equal(whole.withGivens(parity, cells), ".Shape~4x4.V~R4C1~R4C2.~R1C2_3~R1C3_1_3");
  assert.throws(() => whole.withGivens(SMALL, [1]), { code: "invalid" });
  assert.throws(() => whole.withGivens(SMALL, cells.with(0, 257)), RangeError);
});

test("the small entry gives what the whole one does", () => {
  const targets = whole.GRADES.map((difficulty) => ({ difficulty }));
  for (const target of [...targets, ...["2x2", "3x2", "3x4"].map((box) => ({ box }))]) {
    const made = classic.generate(2, { seed: 3, ...target });
    assert.deepEqual(made, whole.generate(2, { seed: 3, ...target }));
    for (const puzzle of made.puzzles) {
      assert.deepEqual(classic.solve(puzzle), whole.solve(puzzle));
      assert.deepEqual(classic.rate(puzzle), whole.rate(puzzle));
      assert.deepEqual(classic.hint(puzzle, { all: true }), whole.hint(puzzle, { all: true }));
    }
  }
  for (const target of [{}, { symmetry: "rotate180" }, { hardest: true, effort: 2 }]) {
    const options = { seed: 4, ...target };
    assert.deepEqual(classic.generate(40, options), whole.generate(40, options));
  }
  const cells = Array.from(SMALL, (symbol) => Number(symbol) || null);
  const rows = [0, 4, 8, 12].map((start) => cells.slice(start, start + 4));
  for (const puzzle of [cells, rows, [...SMALL], SMALL.replace(/..../g, "$&\r\n")]) {
    assert.deepEqual(classic.solve(puzzle), whole.solve(SMALL));
  }
});

test("the small entry refuses what is no plain grid", () => {
  const cells = Array(15).fill(0);
  const ragged = [cells.slice(0, 5), cells.slice(0, 3), cells.slice(0, 4), cells.slice(0, 4)];
  const texts = ["", `1x5:${".".repeat(25)}`, SMALL.slice(1), ".Shape~4x4.Cage~4~R1C1~R1C2"];
  for (const puzzle of [...texts, [-1, ...cells], [5, ...cells], [99, ...cells], ragged]) {
    assert.throws(() => classic.solve(puzzle), classic.SudokuError);
  }
  assert.throws(
    () => classic.rate(SMALL, /** @type {never} */ ({ se: true })),
    /unknown option se/,
  );
  assert.throws(
    () => classic.generate(/** @type {never} */ ({ rules: ["killer"] })),
    /unknown option rules/,
  );
});
