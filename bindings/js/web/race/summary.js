// A race's result in words.

import { counted, duration, grouped } from "../words.js";
import { MAX_RECORDS } from "./puzzles.js";
import { BUDGET_MS } from "./timing.js";

/** @import { Race } from "./race.js" */

const VERDICTS = {
  unique: "with one solution",
  multiple: "with several solutions",
  none: "with no solution",
  unknown: "with no confirmed verdict",
};

/** @param {Race} race */
export function headline({ standings, puzzles }) {
  const [{ name, status, answered, milliseconds, isSteady }] = standings;
  const first = standings.filter((it) => it.isFastest);
  if (first.length === 1) {
    const time = `${isSteady ? "" : "roughly "}${duration(milliseconds)}`;
    return `${name} is the fastest in this browser, at ${time} a puzzle`;
  }
  if (first.length) {
    const all = new Intl.ListFormat("en").format(first.map((it) => it.name));
    return `${all} are too close to call in this browser`;
  }
  if (standings.some((it) => it.answered === puzzles))
    return "No solver's verdicts could be confirmed";
  const none = `No solver finished in its ${duration(BUDGET_MS)}`;
  if (!answered || status !== "unfinished") return none;
  return `${none}: ${name} did ${grouped(answered)} of ${grouped(puzzles)}`;
}

/**
 * What was timed, what was left out, and how, as paragraphs.
 * @param {Race} race
 * @param {string} source
 * @param {boolean} hasEnded
 */
export function account({ puzzles, size, verdicts, leftOut, isCut, reshuffled }, source, hasEnded) {
  const tally = Object.entries(VERDICTS).flatMap(([verdict, words]) =>
    verdicts[verdict] ? [`${grouped(verdicts[verdict])} ${words}`] : [],
  );
  const omissions = leftOut.map(({ reason, count, line, cause }) => {
    const first = `${count > 1 ? "first on " : ""}line ${line}${cause ? `: ${cause}` : ""}`;
    return `${grouped(count)} ${reason} (${first})`;
  });
  if (isCut) omissions.push(`all after the first ${counted(MAX_RECORDS, "record")}`);
  const method = [
    `These are this browser's figures, on one thread, with ${duration(BUDGET_MS)} for each solver.`,
    "A hollow dot marks one that ran out of time, and ≈ a rough time, which may differ widely in",
    "another race. Afterwards, off the clock, each solution is",
    "checked against its puzzle, and each verdict against a second solver.",
    reshuffled
      ? `For ${counted(reshuffled, "puzzle")} none was fast enough, so the default solver confirmed the verdict on a shuffled copy.`
      : "",
  ];
  return [
    `${counted(puzzles, "puzzle")} of size ${size} from ${source}${hasEnded ? `: ${tally.join(", ")}` : ""}.`,
    omissions.length ? `Left out: ${omissions.join("; ")}.` : "",
    method.join(" "),
  ];
}
