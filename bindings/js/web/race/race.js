// Times every solver on the same puzzles, and then confirms their verdicts.

import { Corpus } from "./corpus.js";
import { choosePuzzles } from "./puzzles.js";
import { Timing } from "./timing.js";

/** @import * as Kit from "../sudoku-kit/index.js" */
/** @typedef {Pick<typeof Kit, "read" | "solvers" | "solveMany" | "check" | "shuffle">} Library */
/**
 * @typedef {object} Standing
 * @property {string} name
 * @property {string} summary
 * @property {"verified" | "unfinished" | "unconfirmed" | "wrong"} status
 * @property {number} answered The puzzles that it settled in its time.
 * @property {number} milliseconds The time that it spent for each of those.
 * @property {boolean} isSteady Whether that time held over its rounds.
 * @property {boolean} isFastest Whether the race has ended with a verified time, and none clearly below this one.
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

/** Times within these factors may change places in another race: steady ones, and rough ones. */
const [NEAR_TIE, ROUGH_TIE] = [1.5, 3];
/** The rounds that follow a first pass at once, since that includes compiling the solver. */
const WARM_UP_ROUNDS = 5;
/** The solvers take so many turns between two looks at their times. */
const TURNS = 20;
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
  /** @type {Timing[]} */
  const timings = [];
  /** For each puzzle, the verdict of each solver that reached one. */
  const votes = puzzles.map(() => /** @type {Map<string, Kit.Verdict>} */ (new Map()));
  /** @param {string} voter @param {number[]} indices @param {Kit.Verdict[]} verdicts */
  const vote = (voter, indices, verdicts) =>
    verdicts.forEach((it, at) => it !== "unknown" && votes[indices[at]].set(voter, it));

  const soFar = (hasEnded = false) => {
    const agreed = votes.map(agreedVerdict);
    /** @type {Record<string, number>} */
    const verdicts = {};
    for (const verdict of agreed) verdicts[verdict] = (verdicts[verdict] ?? 0) + 1;
    const reshuffled = votes.filter((it, at) => it.has("") && agreed[at] !== "unknown").length;
    const standings = rank(timings, agreed, hasEnded);
    return { ...account, puzzles: puzzles.length, verdicts, reshuffled, standings };
  };
  for (const [index, solver] of solvers.entries()) {
    const [before, share] = [soFar(), index / (solvers.length + 1)];
    report(before, `Timing ${solver.name}`, share);
    const timing = new Timing(corpus, solver);
    for (let round = 0; round < WARM_UP_ROUNDS; round++) timing.round();
    if (corpus.unchecked.length) report(before, `Checking ${solver.name}, off the clock`, share);
    if (!corpus.check()) timing.isWrong = true;
    timings.push(timing);
    vote(solver.name, [...puzzles.keys()], timing.verdicts);
  }

  // A browser optimises code in the background, which can take seconds, and a machine's speed
  // drifts. In turns, all solvers meet the same conditions.
  const lastShare = solvers.length / (solvers.length + 1);
  do {
    report(soFar(), "Timing in turns, until the times are steady", lastShare);
    for (let turn = 0; turn < TURNS; turn++) {
      for (const timing of timings) {
        timing.round();
        if (!corpus.check()) timing.isWrong = true;
      }
    }
  } while (timings.some((it) => it.hasTimeLeft && !it.isSteady));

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
    report(soFar(), "Confirming the verdicts, off the clock", lastShare);
    const again = new Corpus(
      kit,
      open.map((index) => transform(puzzles[index])),
      box,
    );
    const { verdicts } = again.pass(solver || undefined, CONFIRMING_MS, patience);
    if (again.check()) vote(solver, open, verdicts);
  }
  const [, runnerUp] = soFar().standings.filter((it) => it.status !== "wrong");
  if (runnerUp) confirm(runnerUp.name, PATIENCE_MS);
  // Only one solver can do the hardest large grids. A shuffled copy at least gives it another search.
  confirm("", CONFIRMING_MS, (puzzle) => {
    const [copy] = kit.shuffle(puzzle, { box, seed: 1 });
    return /** @type {Kit.PuzzleRecord} */ (kit.read(copy.puzzle)[0]).cells;
  });
  return soFar(true);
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

/** @param {Timing} timing @param {Kit.Verdict[]} agreed @returns {Standing["status"]} */
function statusOf({ verdicts, isWrong }, agreed) {
  const others = agreed.filter((it, index) => ![it, "unknown"].includes(verdicts[index]));
  if (isWrong || others.some((it) => it !== "unknown")) return "wrong";
  if (others.length) return "unconfirmed";
  return verdicts.includes("unknown") ? "unfinished" : "verified";
}

/** @param {Timing[]} timings @param {Kit.Verdict[]} agreed @param {boolean} hasEnded @returns {Standing[]} */
function rank(timings, agreed, hasEnded) {
  const rows = timings.map((timing) => {
    const {
      solver: { name, summary },
      verdicts,
    } = timing;
    // Before the turns, a time can be level only because the code is not yet optimised.
    const isSteady = hasEnded && timing.isSteady;
    const answered = verdicts.filter((verdict) => verdict !== "unknown").length;
    const milliseconds = timing.milliseconds / Math.max(answered, 1);
    return { name, summary, isSteady, answered, milliseconds, status: statusOf(timing, agreed) };
  });
  const progress = (/** @type {(typeof rows)[0]} */ it) =>
    it.status === "wrong" ? -1 : it.answered;
  rows.sort((a, b) => progress(b) - progress(a) || a.milliseconds - b.milliseconds);
  const [best] = rows;
  // One that just ran out of time may finish first in another race.
  const isNear = rows.map((it) => {
    const margin = it.isSteady && best.isSteady ? NEAR_TIE : ROUGH_TIE;
    return progress(it) > 0 && it.milliseconds <= margin * best.milliseconds;
  });
  const leaders = hasEnded && best?.status === "verified" ? isNear.lastIndexOf(true) + 1 : 0;
  return rows.map((row, place) => ({ ...row, isFastest: place < leaders }));
}
