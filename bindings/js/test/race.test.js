// The page's race, with made-up solvers and a made-up clock. `SITE` names the built page.

import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { pathToFileURL } from "node:url";

import { figures } from "../web/race/chart.js";
import { race } from "../web/race/race.js";
import { account, headline } from "../web/race/summary.js";

/** @import * as Kit from "sudoku-kit" */
/** @import { Race } from "../web/race/race.js" */
/**
 * @typedef {object} Fake
 * @property {(index: number) => number} [cost] The milliseconds for the nth puzzle that it is given.
 * @property {(batch: Kit.Batch<Uint8Array>) => void} [spoil]
 */

/** @type {typeof Kit} */
const kit = await import(pathToFileURL(`${process.env.SITE}/sudoku-kit/index.js`).href);
const [UNIQUE, EMPTY] = ["1.3..4.22.4..3.1", ".".repeat(16)];

const CHECK_MS = 10;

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
  /** @type {typeof kit.check} */
  const check = (...given) => {
    now += CHECK_MS;
    return kit.check(...given);
  };
  const library = {
    ...kit,
    solvers,
    check,
    solveMany: /** @type {typeof kit.solveMany} */ (solveMany),
  };
  /** The time that each label was shown for. @type {Record<string, number>} */
  const steps = {};
  let [label, since] = ["Reading", now];
  /** What the page would show if it were cancelled at each step. @type {Race[]} */
  const partials = [];
  const next = (/** @type {Race} */ partial, following = "") => {
    if (following) partials.push(partial);
    steps[label] = (steps[label] ?? 0) + now - since;
    [label, since] = [following, now];
  };
  const result = race(library, source, next);
  next(result);
  const statuses = Object.fromEntries(result.standings.map((it) => [it.name, it.status]));
  return { ...result, statuses, steps, partials };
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
  // A grid that has been seen is not checked again, unless it was wrong.
  assert.deepEqual(run({ a: wrongGrid, b: wrongGrid }).statuses, { a: "wrong", b: "wrong" });
  let calls = 0;
  /** @type {Fake} */
  const inOneRound = { spoil: ({ solutions }) => ++calls === 10 && solutions.fill(1) };
  assert.equal(run({ honest: {}, inOneRound }).statuses.inOneRound, "wrong");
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
  const { steps } = run({ stalls }, `${UNIQUE}\n`.repeat(300));
  assert.ok(steps["Timing stalls"] < 2001, JSON.stringify(steps));
});

test("timing keeps to the budget, and checking is a step of its own", () => {
  // Quick enough for rounds, just so, for one pass, and not for that.
  for (const pass of [10, 245, 1500, 4000]) {
    const fake = { cost: () => pass / 500 };
    const { steps, standings } = run({ fake }, `${UNIQUE}\n`.repeat(500));
    const timed = Object.keys(steps).filter((label) => label.startsWith("Timing"));
    assert.ok(timed.reduce((sum, it) => sum + steps[it], 0) < 2001, JSON.stringify(steps));
    const checking = steps["Checking fake, off the clock"];
    assert.ok(Math.round(checking) >= CHECK_MS * standings[0].answered, JSON.stringify(steps));
  }
});

test("counts have commas between their thousands", () => {
  const slow = { cost: () => 1.5 };
  const source = `${UNIQUE}\n`.repeat(2000) + `${"11".padEnd(16, ".")}\n`.repeat(1000);
  const result = run({ a: slow, b: slow }, source);
  const [best] = result.standings;
  assert.match(headline(result), /did 1,\d{3} of 2,000$/);
  assert.match(figures(best, result)[1], /^did 1,\d{3} of 2,000$/);
  assert.doesNotMatch(account(result, "a file", true).join(" "), /(?<!line )\d{4}/);
});

test("a near tie has no winner", () => {
  const result = run({ a: { cost: () => 5 }, b: { cost: () => 6.5 }, c: { cost: () => 9 } });
  assert.equal(headline(result), "a and b are too close to call in this browser");
  assert.deepEqual(
    result.standings.map((it) => figures(it, result)),
    [
      ["5 ms", "too close to call"],
      ["6.5 ms", "too close to call"],
      ["9 ms", "1.8× as long"],
    ],
  );
  // One pass is a rough time, and the other solver only just failed to finish.
  const close = run({ a: { cost: () => 950 }, b: { cost: () => 1050 } });
  assert.match(headline(close), /^a and b are too close to call/);
});

test("a slow spell of the machine makes no winner", () => {
  for (const from of [0, 400, 800]) {
    const start = now + from;
    const fake = { cost: () => (start <= now && now < start + 500 ? 2 : 1) };
    const { standings } = run({ a: fake, b: fake });
    assert.deepEqual(
      standings.map((it) => [it.milliseconds, it.isFastest]),
      [
        [1, true],
        [1, true],
      ],
    );
  }
});

test("a time leaves out the turns of other programs", () => {
  const busy = { cost: (/** @type {number} */ index) => (index % 10 ? 1 : 10) };
  assert.deepEqual(
    run({ a: busy, b: busy }).standings.map((it) => it.milliseconds),
    [1, 1],
  );
});

test("timing goes on while the browser optimises a solver", () => {
  const started = now;
  const late = { cost: () => (now < started + 900 ? 2.5 : now < started + 1500 ? 1 : 0.25) };
  const result = run({ late, other: { cost: () => 2 } });
  assert.equal(headline(result), "late is the fastest in this browser, at 250 µs a puzzle");
});

test("a time that never settles is marked as rough", () => {
  const drifts = { cost: (/** @type {number} */ index) => 100 / Math.sqrt(index + 100) };
  const result = run({ drifts, steady: { cost: () => 50 } });
  assert.match(headline(result), /^drifts is the fastest in this browser, at roughly /);
  const [first, second] = result.standings.map((it) => figures(it, result).join(", "));
  assert.match(first, /^≈ [\d.]+ ms, fastest$/);
  assert.match(second, /^50 ms, ≈ [\d.]+× as long$/);
});

test("a race that is cut short has no winner, and puts no slower solver ahead", () => {
  const fakes = { last: {}, slow: { cost: () => 900 }, fast: {} };
  const { partials } = run(fakes, `${UNIQUE}\n`.repeat(10));
  assert.deepEqual(
    partials.find((it) => it.standings.length === 2)?.standings.map((it) => [it.name, it.status]),
    [
      ["fast", "unconfirmed"],
      ["slow", "unfinished"],
    ],
  );
  assert.ok(
    partials.every(({ standings }) => !standings.some((it) => it.isFastest || it.isSteady)),
  );
});

test("the commonest size is raced, and the rest is accounted for", () => {
  const lines = [".".repeat(36), UNIQUE, EMPTY, "11".padEnd(16, "."), ".".repeat(36), UNIQUE];
  assert.deepEqual(account(run({ a: {}, b: {} }, lines.join("\n")), "a file", true).slice(0, 2), [
    "3 puzzles of size 4×4 from a file: 2 with one solution, 1 with several solutions.",
    "Left out: 2 of size 6×6 with 2×3 boxes (first on line 1); " +
      "1 with givens that clash (line 4: duplicate 1 in row 1 (r1c1, r1c2)).",
  ]);
});
