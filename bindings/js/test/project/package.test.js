// The installed package in Node, against the command. `SUDOKU` names that, and `DATASETS` the corpora.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as kit from "sudoku-kit";

const { SUDOKU = "sudoku", DATASETS = "datasets" } = process.env;
const [SMALL, SOLUTION, CLASHING] = ["1.3..4.22.4..3.1", "1234341221434321", "11" + ".".repeat(14)];
const HARD = ".......6.5...2.....78.3.......2.8..5....7..1.73.9...2.98...47....15....6........4";

/** @param {string} command @param {string[]} puzzles */
function cli(command, puzzles = []) {
  const input = puzzles.join("\n");
  const run = spawnSync(SUDOKU, command.split(" "), { input, encoding: "utf8", maxBuffer: 1e8 });
  assert.ok(run.stdout, `${command}: ${run.error ?? run.stderr}`);
  return run.stdout.trimEnd().split("\n");
}
/** @param {string} command @param {string[]} puzzles */
const cliJson = (command, puzzles = []) => cli(command, puzzles).map((line) => JSON.parse(line));
/** @param {string} name @param {number} maxRecords */
const corpus = (name, maxRecords) =>
  kit.read(readFileSync(`${DATASETS}/${name}.txt`), { maxRecords }).map((it) => `${it.puzzle}`);

test("the declarations name what the module exports", () => {
  const declarations = readFileSync("node_modules/sudoku-kit/index.d.ts", "utf8");
  const declared = [...declarations.matchAll(/^export (?:function|const|class) (\w+)/gm)];
  assert.deepEqual([...new Set(declared.map((it) => it[1]))].sort(), Object.keys(kit));
});

test("verdicts and solutions are the command's", () => {
  const nines = ["easy", "minimal", "hard", "several-solutions", "no-solution"];
  const sets = [...nines, "4x4", "6x6", "12x12", "16x16"].map((name) => corpus(name, 20));
  for (const puzzles of [...sets, corpus("25x25", 1), [SMALL, CLASHING]]) {
    const expected = cliJson("solve --format jsonl", puzzles);
    const batch = kit.solveMany(puzzles);
    for (const [index, { verdict, solution }] of expected.entries()) {
      const alone = kit.solve(puzzles[index]);
      assert.deepEqual([alone.verdict, batch.verdicts[index]], [verdict, verdict]);
      assert.equal(batch.solutions[index], solution);
      assert.ok(solution ? kit.check(puzzles[index], `${alone.solution}`).valid : !alone.solution);
    }
  }
});

test("a seed gives the command's puzzles", () => {
  /** @type {[string, kit.GenerateOptions & { seed: number | bigint }][]} */
  const cases = [
    ["--seed 1", { seed: 1 }],
    ["--seed 18446744073709551615", { seed: 2n ** 64n - 1n }],
    ["--seed 2 --difficulty hard", { seed: 2, difficulty: "hard" }],
    ["--seed 3 --clues 30 --symmetry rotate180", { seed: 3, clues: 30, symmetry: "rotate180" }],
    ["--seed 4 --box 3x2", { seed: 4, box: "3x2" }],
    ["--seed 9 --se 4.0-4.5", { seed: 9, se: "4.0-4.5" }],
    ["--seed 5 --box 3x4", { seed: 5, box: "3x4" }],
    ["--seed 6 --solutions several", { seed: 6, solutions: "several" }],
  ];
  for (const [flags, options] of cases) {
    const expected = cliJson(`generate --count 3 --format jsonl ${flags}`).map((it) => it.puzzle);
    assert.deepEqual(kit.generate(3, options).puzzles, expected, flags);
    assert.deepEqual(kit.generate({ ...options, start: 2 }).puzzles, expected.slice(2));
  }
  const fresh = kit.generate();
  assert.deepEqual([fresh.minimal, kit.generate({ clues: 60 }).minimal], [["yes"], ["unproved"]]);
  assert.deepEqual(kit.generate({ seed: fresh.seed }), fresh);
});

test("grades, hints, traces, forms, isomorphs and minimal puzzles are the command's", () => {
  const puzzles = corpus("minimal", 12);
  const ratings = cliJson("rate --format jsonl", puzzles);
  const graded = ratings.map(({ grade, technique }) => ({ grade, technique }));
  assert.deepEqual(kit.rateMany(puzzles), graded);
  const [first] = puzzles;
  const hint = JSON.parse(cli(`hint ${first} --all --format json`).join(""));
  assert.deepEqual(kit.hint(first, { all: true }), hint);
  const explained = JSON.parse(cli(`hint ${HARD} --se --all --format json`).join(""));
  assert.deepEqual(kit.hint(HARD, { se: true, all: true }), explained);
  const scores = (/** @type {object} */ it) =>
    Object.entries(it).filter(([key]) => /^e.$/.test(key));
  assert.deepEqual(
    kit.rateMany([HARD, ...puzzles], { se: true }).map(scores),
    cliJson("rate --se --format jsonl", [HARD, ...puzzles]).map(scores),
  );
  assert.deepEqual(kit.trace(first), cliJson(`watch ${first} --trace --solver dlx`));
  const puzzlesOf = (/** @type {string[]} */ lines) => lines.map((line) => line.slice(0, 81));
  assert.deepEqual(kit.canonMany(puzzles), puzzlesOf(cli("canon", puzzles)));
  assert.deepEqual(
    kit
      .shuffleMany(puzzles, { seed: 7, count: 2 })
      .flatMap((it) => (it instanceof Error ? [] : it)),
    puzzlesOf(cli("shuffle --seed 7 --count 2", puzzles)).map((puzzle) => ({
      puzzle,
      solution: null,
    })),
  );
  const easy = corpus("easy", 3);
  const minimal = kit
    .minimizeMany(easy, { seed: 8 })
    .map((it) => (it instanceof Error ? "" : it.puzzle));
  assert.deepEqual(minimal, puzzlesOf(cli("minimize --seed 8", easy)));
  assert.deepEqual(
    [easy[0], minimal[0]].map((it) => kit.spareClues(it).minimal),
    [false, true],
  );
});

test("a puzzle is text in any format, cells or rows", () => {
  const cells = Array.from(SMALL, (symbol) => Number(symbol) || 0);
  const rows = [0, 4, 8, 12].map((start) => cells.slice(start, start + 4));
  const typedRows = rows.map((row) => Int32Array.from(row));
  const drawn = rows.map((row) => row.join(" ")).join("\r\n");
  for (const puzzle of [cells, Uint8Array.from(cells), rows, typedRows, drawn]) {
    assert.equal(kit.solve(puzzle).solution, SOLUTION);
  }
  const table = `id,puzzle\r\n7,${SMALL}\r\n`;
  for (const file of [table, Buffer.from(table), Buffer.from(`\ufeff${table}`, "utf16le")]) {
    assert.deepEqual(
      kit.read(file).map((it) => [it.line, it.puzzle]),
      [[2, SMALL]],
    );
  }
  assert.equal(kit.solve(Array(16).fill(null), { limit: Infinity }).count, 288);
  assert.equal(new Set(kit.solutions(".".repeat(16), { limit: 300 })).size, 288);
});

test("a batch keeps its order past a bad puzzle, as text or packed", () => {
  const [easy] = corpus("easy", 1);
  const puzzles = [...Array(9000).fill(easy), "", `${SMALL}\0${SMALL}`, SMALL, CLASHING];
  const { verdicts, solutions, causes } = kit.solveMany(puzzles);
  assert.deepEqual(verdicts.slice(8999), ["unique", "invalid", "invalid", "unique", "invalid"]);
  assert.deepEqual(solutions.slice(8999), [kit.solve(easy).solution, null, null, SOLUTION, null]);
  assert.match(`${causes.get(9003)}`, /duplicate 1 in row 1/);
  assert.deepEqual(kit.solveMany([]).verdicts, []);

  const cells = Uint8Array.from(`9${SMALL.slice(1)}${SMALL}`, (symbol) => Number(symbol) || 0);
  const packed = kit.solveMany(cells, { box: "2x2" });
  assert.deepEqual(packed.verdicts, ["invalid", "unique"]);
  assert.equal(packed.solutions.join(""), "0".repeat(16) + SOLUTION);
});

test("a reply is checked by its final answer", () => {
  const [puzzle, right] = ["1.3..4.22.4..3.1", "1234341221434321"];
  assert.equal(kit.check(puzzle, `From ${puzzle} I get <answer>${right}</answer>`).valid, true);
  assert.equal(kit.check(puzzle, `A draft is ${right}. <answer>no</answer>`).valid, false);
});

test("a variant is read, solved and checked by its rules, and otherwise refused by their name", () => {
  const killer = ".Shape~4x4.Cage~4~R1C1~R1C2";
  assert.equal(kit.check(killer, SOLUTION).valid, false);
  const [record] = kit.read(killer);
  assert.ok(record.puzzle === killer && record.variant);
  assert.deepEqual([record.cells, record.cause], [[], null]);
  assert.equal(kit.solve(killer, { limit: Infinity }).count, 48);
  assert.equal(kit.solutions(killer, { limit: 100 }).length, 48);
  const loop = ".Shape~4x4.RegionSumLine~R1C2~R1C3~R2C3~R1C2";
  assert.match(`${kit.solve(loop).note}`, /is a loop/);
  assert.deepEqual([...kit.solveMany([killer, loop]).notes], [[1, kit.solve(loop).note]]);
  const mixed = [killer, ".Shape~5x5.Thermo~R1C1~R1C2~R1C3~R1C4~R1C5", ".AntiKing", SMALL];
  const { solutions } = kit.solveMany(mixed);
  assert.ok(mixed.every((puzzle, at) => kit.check(puzzle, `${solutions[at]}`).valid));
  const caged = ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R2C1~R3C1.~R1C1_1~R1C3_3~R3C2_1";
  assert.equal(kit.rate(caged).grade, "easy");
  const [mistake] = kit.hint(caged, { position: "14.............." }).mistakes;
  assert.deepEqual(mistake?.clue, ["r1c1", "r1c2"]);
  const { canon, shuffle, trace } = kit;
  /** @type {((puzzle: string) => unknown)[]} */
  const jobs = [canon, shuffle, trace];
  for (const job of jobs) {
    assert.throws(() => job(killer), /variant rules/);
  }
});

test("variants are generated as by the command, and minimized", () => {
  assert.equal(kit.RULES.length, 14);
  for (const rule of kit.RULES) {
    const { puzzles } = kit.generate(2, { seed: 4, rules: [rule] });
    assert.deepEqual(puzzles, cli(`generate --count 2 --seed 4 --rules ${rule}`));
  }
  const [puzzle = ""] = kit.generate({ seed: 1, size: 5, rules: ["killer", "jigsaw"] }).puzzles;
  assert.match(kit.spareClues(puzzle).spareRules[0]?.name ?? "", /^\d+ cage at r/);
  const minimized = kit.minimize(puzzle, { seed: 1 });
  assert.ok(minimized.removedRules.length > 0 && kit.spareClues(minimized.puzzle).minimal);
  const generate = (/** @type {unknown} */ rules) => () =>
    kit.generate(/** @type {never} */ ({ rules }));
  assert.throws(generate(["kenken"]), /rules: expected one of killer/);
  assert.throws(generate("killer"), /expected a list of names/);
});

test("a time-out gives no verdict or count that was not proved", () => {
  const [empty, options] = [".".repeat(81), { limit: Infinity, timeout: 100 }];
  const { verdict, complete } = kit.solve(empty, options);
  assert.deepEqual(
    [verdict, complete, kit.solve(SMALL, options).complete],
    ["multiple", false, true],
  );
  assert.deepEqual(kit.solveMany([empty, SMALL], options).complete, [false, true]);
  assert.deepEqual(kit.solveMany(new Uint8Array(81), options).complete, [false]);
  assert.equal(kit.solutions(empty, { limit: 1e6, timeout: 1 }).complete, false);
  assert.deepEqual([kit.solutions(SMALL), kit.solutions(SMALL).complete], [[SOLUTION], true]);
  const [large] = corpus("25x25", 1);
  assert.equal(kit.solve(large, { solver: "brute", timeout: 20 }).verdict, "unknown");
});

test("bad input throws an error with the cause, and the module works on", () => {
  const anything = /** @type {Record<string, (...values: unknown[]) => unknown>} */ (
    /** @type {unknown} */ (kit)
  );
  /** @type {[string, unknown[], string, RegExp][]} */
  const cases = [
    ["solve", [SMALL.slice(1)], "invalid", /15 cells/],
    ["solve", [""], "invalid", /no puzzle/],
    ["solve", [`${SMALL}\n${SMALL}`], "invalid", /another/],
    ["solve", [[Infinity, ...Array(15).fill(0)]], "RangeError", /Infinity/],
    ["solve", [JSON.stringify({ puzzle: SMALL, variant: "killer" })], "invalid", /killer/],
    ["read", [42], "TypeError", /expected a string or bytes/],
    ["solve", [42], "TypeError", /found 42, expected a string or an array/],
    ["solve", [SMALL, { limt: 1 }], "TypeError", /unknown option limt/],
    ["solve", [SMALL, { limit: 0.5 }], "RangeError", /limit: found 0.5/],
    ["solve", [SMALL, { box: "9x9" }], "RangeError", /^box: /],
    ["solve", [SMALL, { solver: "magic" }], "unsupported", /unknown solver/],
    ["solveMany", [SMALL], "TypeError", /expected a list/],
    ["solveMany", [new Uint8Array(80)], "invalid", /80 cells/],
    ["solutions", [SMALL, { limit: Infinity }], "RangeError", /to 1000000/],
    ["rate", [".".repeat(16)], "multiple", /more than one solution/],
    ["hint", [CLASHING], "invalid", /duplicate 1 in row 1/],
    ["hint", [SMALL, { struck: [[1, 0]] }], "RangeError", /struck/],
    ["trace", [SMALL, { solver: "simd" }], "unsupported", /has no trace/],
    ["generate", [{ clues: 16 }], "impossible", /at least 17 clues/],
    ["generate", [{ clues: 17, effort: 2 }], "missed", /nearest/],
    ["generate", [{ seed: -1 }], "RangeError", /^seed: /],
    ["generate", [{ difficulty: "tricky" }], "RangeError", /expert/],
    ["generate", [1e9], "RangeError", /^count: /],
  ];
  for (const [name, values, kind, message] of cases) {
    const expected = kind.endsWith("Error") ? { name: kind } : { name: "SudokuError", code: kind };
    assert.throws(() => anything[name](...values), { ...expected, message });
  }
  assert.match(`${kit.solve("1.......1".padEnd(36, ".")).cause}`, /pass \{ box: "3x2" \}/);
  assert.ok(kit.rateMany([CLASHING])[0] instanceof kit.SudokuError);
  assert.equal(kit.solve(SMALL).solution, SOLUTION);
});
