// The page's race, with solvers that lie. `SITE` names the built page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { race } from "../web/race.js";

/** @type {typeof import("sudoku-kit")} */
const kit = await import(pathToFileURL(`${process.env.SITE}/sudoku-kit/index.js`).href);
const PUZZLES = `1.3..4.22.4..3.1\n${".".repeat(16)}\n11${".".repeat(14)}`;

/** @type {Record<string, (batch: import("sudoku-kit").Batch<Uint8Array>) => void>} */
const SOLVERS = {
  honest() {},
  second() {},
  wrongGrid: ({ solutions }) => solutions.fill(1),
  wrongVerdict: ({ verdicts }) => verdicts.fill("unique"),
};

/** @param {string[]} names */
function statuses(names) {
  /** @param {Uint8Array} cells @param {import("sudoku-kit").SolveOptions} options */
  const solveMany = (cells, { solver = "", box }) => {
    const batch = kit.solveMany(cells, { box });
    SOLVERS[solver](batch);
    return batch;
  };
  const solvers = () => names.map((name) => ({ ...kit.solvers()[0], name }));
  const liars = { ...kit, solvers, solveMany: /** @type {typeof kit.solveMany} */ (solveMany) };
  const { puzzles, skipped, standings } = race(liars, PUZZLES, () => {});
  assert.deepEqual([puzzles, skipped], [2, 1]);
  return standings.map((standing) => standing.status).reverse();
}

test("a wrong grid or a wrong verdict earns no time", () => {
  assert.deepEqual(statuses(Object.keys(SOLVERS)), ["verified", "verified", "wrong", "wrong"]);
});

test("a verdict that no other solver shares earns no time", () => {
  assert.deepEqual(statuses(["honest", "wrongVerdict"]), ["unconfirmed", "unconfirmed"]);
});
