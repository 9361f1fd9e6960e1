// The page's race, with made-up solvers and a made-up clock. `SITE` names the built page.

import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { pathToFileURL } from "node:url";

import { race } from "../web/race/race.js";
import { account, headline } from "../web/race/summary.js";

/** @import * as Kit from "sudoku-kit" */
/**
 * @typedef {object} Fake
 * @property {(index: number) => number} [cost] The milliseconds for the nth puzzle that it is given.
 * @property {(batch: Kit.Batch<Uint8Array>) => void} [spoil]
 */

/** @type {typeof Kit} */
const kit = await import(pathToFileURL(`${process.env.SITE}/sudoku-kit/index.js`).href);
const [UNIQUE, EMPTY] = ["1.3..4.22.4..3.1", ".".repeat(16)];

let now = 0;
mock.method(performance, "now", () => now);

/** The solver named "" is the library's default. @param {Record<string, Fake>} fakes */
function run(fakes, source = `${UNIQUE}\n${EMPTY}`) {
  /** @type {Record<string, number>} */
  const given = {};
  /** @param {Uint8Array} cells @param {Kit.SolveOptions} options */
  const solveMany = (cells, { solver = "", box, timeout = Infinity }) => {
    const { cost = () => 5, spoil } = fakes[solver] ?? {};
    const batch = kit.solveMany(cells, { box });
    for (const index of batch.verdicts.keys()) {
      const needed = cost((given[solver] = (given[solver] ?? -1) + 1));
      now += Math.min(needed, timeout);
      if (needed > timeout) batch.verdicts[index] = "unknown";
    }
    spoil?.(batch);
    return batch;
  };
  const names = Object.keys(fakes).filter(Boolean);
  const solvers = () => names.map((name) => ({ ...kit.solvers()[0], name }));
  const library = { ...kit, solvers, solveMany: /** @type {typeof kit.solveMany} */ (solveMany) };
  /** When each part of the race began. @type {number[]} */
  const starts = [];
  const result = race(library, source, () => starts.push(now));
  const statuses = Object.fromEntries(result.standings.map((it) => [it.name, it.status]));
  return { ...result, statuses, starts: [...starts, now] };
}

/** @type {Fake} */
const wrongVerdict = { spoil: ({ verdicts }) => verdicts.fill("unique") };
const never = { cost: () => Infinity };

test("a wrong grid or a wrong verdict earns no time", () => {
  /** @type {Fake} */
  const wrongGrid = { spoil: ({ solutions }) => solutions.fill(1) };
  assert.deepEqual(run({ honest: {}, wrongGrid, wrongVerdict }).statuses, {
    honest: "verified",
    wrongGrid: "wrong",
    wrongVerdict: "wrong",
  });
});

test("a verdict without a second opinion wins nothing", () => {
  const result = run({ alone: {}, "": never });
  assert.deepEqual(result.statuses, { alone: "unconfirmed" });
  assert.equal(headline(result), "No solver's verdicts could be confirmed");
});

test("the only solver to finish is confirmed off the clock", () => {
  const source = `${UNIQUE}\n`.repeat(10);
  const second = run({ fast: {}, slow: { cost: () => 900 }, "": never }, source);
  assert.deepEqual(second.statuses, { fast: "verified", slow: "unfinished" });
  assert.equal(headline(second), "fast is the fastest in this browser, at 5 ms a puzzle");
  assert.deepEqual([second.standings[1].answered, second.reshuffled], [2, 0]);

  const shuffled = run({ fast: {}, never }, source);
  assert.equal(shuffled.statuses.fast, "verified");
  assert.match(account(shuffled, "a file", true)[2], /For 10 puzzles .* shuffled copy/);
});

test("the budget is for a solver, and not for each puzzle", () => {
  const stalls = { cost: (/** @type {number} */ index) => (index < 100 ? 0.01 : Infinity) };
  const { starts } = run({ stalls }, `${UNIQUE}\n`.repeat(300));
  assert.ok(starts[1] - starts[0] < 2001, `${starts}`);
});

test("a near tie has no winner", () => {
  const result = run({ a: { cost: () => 5 }, b: { cost: () => 5.2 }, c: { cost: () => 7 } });
  assert.match(headline(result), /^a and b are too close to call/);
});

test("the commonest size is raced, and the rest is accounted for", () => {
  const lines = [".".repeat(36), UNIQUE, EMPTY, "11".padEnd(16, "."), ".".repeat(36), UNIQUE];
  assert.deepEqual(account(run({ a: {}, b: {} }, lines.join("\n")), "a file", true).slice(0, 2), [
    "3 puzzles of size 4×4 from a file: 2 with one solution, 1 with several solutions.",
    "Left out: 2 of size 6×6 with 2×3 boxes (first on line 1); " +
      "1 with givens that clash (line 4: duplicate 1 in row 1 (r1c1, r1c2)).",
  ]);
});
