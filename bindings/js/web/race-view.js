// The view that races the solvers, and its chart.

import { byId, counted, duration, element, sentence } from "./dom.js";
import { causeOf, run } from "./jobs.js";
import { BUDGET_MS, MAX_RECORDS } from "./race.js";
import { setAddress } from "./state.js";

/** @import { Race, Standing } from "./race.js" */

const ORDER = ["verified", "unconfirmed", "unfinished", "wrong"];

/** @param {string | File} source The name of a built-in corpus, or a file. */
export async function startRace(source) {
  const name = typeof source === "string" ? `the corpus “${source}”` : `“${source.name}”`;
  const racing = run("Reading the puzzles", "race", source, (race) => {
    byId("race-note").textContent = describe(race, name);
    drawChart(race);
  });
  // The race that this one cancels writes its title first.
  await Promise.resolve();
  byId("race-title").textContent = "Racing…";
  byId("race-note").textContent = "";
  byId("chart").replaceChildren();
  try {
    const race = await racing;
    byId("race-title").textContent = race ? headline(race) : "The race was cancelled";
    if (race) drawChart(race);
  } catch (error) {
    byId("race-title").textContent = `No race on ${name}`;
    byId("race-note").textContent = sentence(causeOf(error));
  }
}

/** @param {Race} race */
const ranked = ({ standings }) =>
  standings.toSorted(
    (a, b) =>
      ORDER.indexOf(a.status) - ORDER.indexOf(b.status) ||
      b.answered - a.answered ||
      a.milliseconds - b.milliseconds,
  );

/** @param {Race} race */
function headline(race) {
  const [{ name, status, milliseconds }] = ranked(race);
  if (status !== "verified") return "No solver finished with verified answers";
  return `${name} is the fastest in this browser, at ${duration(milliseconds)} a puzzle`;
}

/** @param {Race} race @param {string} name */
function describe({ puzzles, skipped, isCut }, name) {
  return [
    `${counted(puzzles, "puzzle")} of ${name}.`,
    isCut ? `A race reads only the first ${counted(MAX_RECORDS, "record")}.` : "",
    skipped ? `Left out as invalid, a variant, pencil marks or another size: ${skipped}.` : "",
    "These are this browser's figures, in WebAssembly on one thread, with",
    `${duration(BUDGET_MS)} for each solver. Each solution is checked against its puzzle, and each`,
    "verdict against the other solvers. A hollow dot marks a solver that ran out of time.",
  ].join(" ");
}

/** What a row says of its time, and under it. @param {Standing} standing @param {number} best @param {number} puzzles */
function figures({ status, milliseconds, answered }, best, puzzles) {
  const ratio = Number((milliseconds / best).toPrecision(2)).toLocaleString("en");
  return {
    verified: [duration(milliseconds), milliseconds === best ? "fastest" : `${ratio}× as long`],
    unconfirmed: ["no time", "not confirmed"],
    unfinished: [
      `${answered ? "≈" : ">"} ${duration(milliseconds)}`,
      `did ${answered} of ${puzzles}`,
    ],
    wrong: ["no time", "wrong answer"],
  }[status];
}

/** A dot for each solver on a logarithmic axis, since their times are powers of ten apart. @param {Race} race */
function drawChart(race) {
  const standings = ranked(race);
  const hasTime = (/** @type {Standing} */ it) => ["verified", "unfinished"].includes(it.status);
  const powers = standings.filter(hasTime).map((it) => Math.log10(it.milliseconds));
  const [low, high] = [Math.floor(Math.min(...powers)), Math.floor(Math.max(...powers)) + 1];
  /** @param {HTMLElement} mark @param {number} power */
  const placed = (mark, power) => {
    mark.style.setProperty("--at", `${(100 * (power - low)) / (high - low)}%`);
    return mark;
  };
  const ticks = Array.from({ length: powers.length && high - low + 1 }, (_, index) => low + index);

  const rows = standings.map((standing) => {
    const [time, remark] = figures(standing, standings[0].milliseconds, race.puzzles);
    const marks = ticks.map((power) => placed(element("i", { className: "gridline" }), power));
    if (hasTime(standing)) {
      marks.push(placed(element("i", { className: "dot" }), Math.log10(standing.milliseconds)));
    }
    return element(
      "tr",
      { className: standing.status },
      element("th", { scope: "row" }, standing.name, element("small", {}, standing.summary)),
      element("td", { className: "track", ariaHidden: "true" }, ...marks),
      element("td", { className: "time" }, time, element("small", {}, remark)),
    );
  });
  const labels = ticks.map((power) => placed(element("span", {}, duration(10 ** power)), power));
  const axis = element("td", { className: "track axis" }, ...labels);
  const foot = element("tr", { ariaHidden: "true" }, element("td", {}), axis, element("td", {}));
  const table = element("table", { ariaLabel: "The mean time for a puzzle" }, ...rows, foot);
  byId("chart").replaceChildren(table);
}

byId("race").onclick = () => startRace(byId("corpus").value);
byId("corpus").onchange = () => setAddress({ corpus: byId("corpus").value });
byId("file").onchange = () => {
  const file = byId("file").files?.[0];
  byId("file").value = "";
  if (file) startRace(file);
};
