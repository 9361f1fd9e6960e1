// Times every solver on the same puzzles, and then confirms their verdicts.

import { Corpus } from "./corpus.js";
import { choosePuzzles } from "./puzzles.js";

/** @import * as Kit from "../sudoku-kit/index.js" */
/** @import { Attempt } from "./corpus.js" */
/** @typedef {Pick<typeof Kit, "read" | "solvers" | "solveMany" | "check" | "shuffle">} Library */
/**
 * @typedef {object} Standing
 * @property {string} name
 * @property {string} summary
 * @property {"verified" | "unfinished" | "unconfirmed" | "wrong"} status
 * @property {number} answered The puzzles that it settled in its time.
 * @property {number} milliseconds The time that it spent for each of those.
 * @property {boolean} isFastest Whether it is verified, and no other is clearly faster.
 */
/**
 * @typedef {object} Race
 * @property {number} puzzles
 * @property {string} size
 * @property {import("./puzzles.js").LeftOut[]} leftOut
 * @property {boolean} isCut Whether there were more records than a race takes.
 * @property {Record<string, number>} verdicts How many puzzles have each, with `unknown` for unconfirmed.
 * @property {number} reshuffled The verdicts whose second opinion came from a shuffled copy.
 * @property {Standing[]} standings From the best.
 */

const ORDER = ["verified", "unfinished", "unconfirmed", "wrong"];
/** Times within this factor, beyond their own spread, are too close for a browser to tell apart. */
const NEAR_TIE = 1.1;
/** What each source of second opinions may take in all, and what another solver may take for a puzzle. */
const [CONFIRMING_MS, PATIENCE_MS] = [30_000, 2000];

/**
 * @param {Library} kit
 * @param {string | ArrayBuffer} source
 * @param {(race: Race, label: string, share: number) => void} report
 * @returns {Race}
 */
export function race(kit, source, report) {
  const { puzzles, box, side, ...account } = choosePuzzles(kit, source);
  const corpus = new Corpus(kit, puzzles, box);
  // The list runs from the simplest solver, and the fast ones should show first.
  const solvers = kit
    .solvers()
    .filter(({ sides }) => sides[0] <= side && side <= sides[1])
    .reverse();
  /** @type {(Attempt & Kit.SolverInfo)[]} */
  const attempts = [];
  /** For each puzzle, the verdict of each solver that reached one. */
  const votes = puzzles.map(() => /** @type {Map<string, Kit.Verdict>} */ (new Map()));
  /** @param {string} voter @param {number[]} indices @param {Kit.Verdict[]} verdicts */
  const vote = (voter, indices, verdicts) =>
    verdicts.forEach((it, at) => it !== "unknown" && votes[indices[at]].set(voter, it));

  const soFar = () => {
    const agreed = votes.map(agreedVerdict);
    /** @type {Record<string, number>} */
    const verdicts = {};
    for (const verdict of agreed) verdicts[verdict] = (verdicts[verdict] ?? 0) + 1;
    const reshuffled = votes.filter((it, at) => it.has("") && agreed[at] !== "unknown").length;
    const standings = rank(attempts, agreed);
    return { ...account, puzzles: puzzles.length, verdicts, reshuffled, standings };
  };
  for (const [index, solver] of solvers.entries()) {
    const [before, share] = [soFar(), index / (solvers.length + 1)];
    report(before, `Timing ${solver.name}`, share);
    const attempt = corpus.time(solver.name);
    if (corpus.unchecked.length) report(before, `Checking ${solver.name}, off the clock`, share);
    if (!corpus.check()) attempt.isWrong = true;
    attempts.push({ ...solver, ...attempt });
    vote(solver.name, [...puzzles.keys()], attempt.verdicts);
  }

  /**
   * Asks for a second opinion, off the clock, on the verdicts that lack one.
   * @param {string} solver An empty name is the library's default.
   * @param {number} patience
   * @param {(puzzle: number[]) => number[]} transform
   */
  function confirm(solver, patience, transform = (puzzle) => puzzle) {
    const isOpen = (/** @type {(typeof votes)[0]} */ cast) =>
      cast.size > 0 && !cast.has(solver) && agreedVerdict(cast) === "unknown";
    const open = [...votes.keys()].filter((index) => isOpen(votes[index]));
    if (!open.length) return;
    report(
      soFar(),
      "Confirming the verdicts, off the clock",
      solvers.length / (solvers.length + 1),
    );
    const again = new Corpus(
      kit,
      open.map((index) => transform(puzzles[index])),
      box,
    );
    const { verdicts } = again.pass(solver || undefined, CONFIRMING_MS, patience);
    if (again.check()) vote(solver, open, verdicts);
  }
  const [, runnerUp] = soFar()
    .standings.filter((it) => it.status !== "wrong")
    .sort(byProgress);
  if (runnerUp) confirm(runnerUp.name, PATIENCE_MS);
  // Only one solver can do the hardest large grids. A shuffled copy at least gives it another search.
  confirm("", CONFIRMING_MS, (puzzle) => {
    const [copy] = kit.shuffle(puzzle, { box, seed: 1 });
    return /** @type {Kit.PuzzleRecord} */ (kit.read(copy.puzzle)[0]).cells;
  });
  return soFar();
}

/**
 * Only a solution can be checked alone. A verdict needs most of the votes, and at least two.
 * @param {Map<string, Kit.Verdict>} votes
 * @returns {Kit.Verdict}
 */
function agreedVerdict(votes) {
  const cast = [...votes.values()];
  const needed = Math.max(2, Math.floor(cast.length / 2) + 1);
  return cast.find((vote) => cast.filter((it) => it === vote).length >= needed) ?? "unknown";
}

/** @typedef {Pick<Standing, "answered" | "milliseconds">} Progress */
/** @param {Progress} a @param {Progress} b */
const byProgress = (a, b) => b.answered - a.answered || a.milliseconds - b.milliseconds;

/** @param {Attempt} attempt @param {Kit.Verdict[]} agreed @returns {Standing["status"]} */
function statusOf({ verdicts, isWrong }, agreed) {
  const others = agreed.filter((it, index) => ![it, "unknown"].includes(verdicts[index]));
  if (isWrong || others.some((it) => it !== "unknown")) return "wrong";
  if (others.length) return "unconfirmed";
  return verdicts.includes("unknown") ? "unfinished" : "verified";
}

/** @param {(Attempt & Kit.SolverInfo)[]} attempts @param {Kit.Verdict[]} agreed @returns {Standing[]} */
function rank(attempts, agreed) {
  const rows = attempts.map((attempt) => {
    const { name, summary, spread, verdicts } = attempt;
    const answered = verdicts.filter((verdict) => verdict !== "unknown").length;
    const milliseconds = attempt.milliseconds / Math.max(answered, 1);
    return { name, summary, spread, answered, milliseconds, status: statusOf(attempt, agreed) };
  });
  rows.sort((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status) || byProgress(a, b));
  return rows.map(({ spread, ...row }) => ({
    ...row,
    isFastest: row.status === "verified" && spread[0] <= NEAR_TIE * rows[0].spread[1],
  }));
}
