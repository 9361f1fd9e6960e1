// A race's standings as a chart.

import { element } from "../dom.js";
import { duration, grouped } from "../words.js";

/** @import { Race, Standing } from "./race.js" */

/** What a row says of its time, and under it. @param {Standing} standing @param {Race} race */
export function figures(standing, { standings, puzzles }) {
  const { status, milliseconds, answered, isSteady, isFastest } = standing;
  const [best] = standings;
  const time = `${isSteady ? "" : "≈ "}${duration(milliseconds)}`;
  const ratio = grouped(Number((milliseconds / best.milliseconds).toPrecision(2)));
  const behind = `${isSteady && best.isSteady ? "" : "≈ "}${ratio}× as long`;
  const first = standings.filter((it) => it.isFastest).length > 1 ? "too close to call" : "fastest";
  return {
    verified: [time, isFastest ? first : standing === best ? "ahead so far" : behind],
    unconfirmed: [`(${time})`, "not confirmed"],
    unfinished: [
      `${answered ? "≈" : ">"} ${duration(milliseconds)}`,
      `did ${grouped(answered)} of ${grouped(puzzles)}`,
    ],
    wrong: ["no time", "wrong answer"],
  }[status];
}

/** A dot for each solver on a logarithmic axis, since their times are powers of ten apart. @param {Race} race */
export function chartOf(race) {
  const { standings } = race;
  const hasTime = (/** @type {Standing} */ it) =>
    ["verified", "unfinished"].includes(it.status) && it.milliseconds > 0;
  const powers = standings.filter(hasTime).map((it) => Math.log10(it.milliseconds));
  const [low, high] = [Math.floor(Math.min(...powers)), Math.floor(Math.max(...powers)) + 1];
  /** @param {HTMLElement} mark @param {number} power */
  const placed = (mark, power) => {
    mark.style.setProperty("--at", `${(100 * (power - low)) / (high - low)}%`);
    return mark;
  };
  const ticks = Array.from({ length: powers.length && high - low + 1 }, (_, index) => low + index);

  const rows = standings.map((standing) => {
    const [time, remark] = figures(standing, race);
    const marks = ticks.map((power) => placed(element("i", { className: "gridline" }), power));
    if (hasTime(standing)) {
      marks.push(placed(element("i", { className: "dot" }), Math.log10(standing.milliseconds)));
    }
    return element(
      "tr",
      { className: `${standing.status}${standing.isFastest ? " fastest" : ""}` },
      element("th", { scope: "row" }, standing.name, element("small", {}, standing.summary)),
      element("td", { className: "track", ariaHidden: "true" }, ...marks),
      element("td", { className: "time" }, time, element("small", {}, remark)),
    );
  });
  const labels = ticks.map((power) => placed(element("span", {}, duration(10 ** power)), power));
  const axis = element("td", { className: "track axis" }, ...labels);
  const foot = element("tr", { ariaHidden: "true" }, element("td", {}), axis, element("td", {}));
  return element("table", { ariaLabel: "The mean time for a puzzle" }, ...rows, foot);
}
