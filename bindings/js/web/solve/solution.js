// The card that solves the puzzle, and tells the verdict, the time and the rating, or the count.

import { byId, element } from "../dom.js";
import { askHelp, follow, state, update } from "../state.js";
import { Task } from "../task.js";
import { counted, duration, grouped, sentence } from "../words.js";

/** @import { Solution } from "../worker.js" */

const task = new Task("solve");

/** @param {string} className @param {string} text */
const paragraph = (className, text) => element("p", { className }, text);

/** The verdict, its look and a remark. @param {Solution} result */
function wordsOf({ verdict, cause, rating, grids: [first, second] }) {
  if (verdict === "unique") {
    const remark = rating?.technique ? `Hardest technique: ${rating.technique}.` : "";
    return ["One solution", "success", remark];
  }
  if (verdict === "multiple") {
    const count = first.filter((digit, cell) => digit !== second[cell]).length;
    const remark = `Two of them differ in the ${grouped(count)} marked cells, which show the digit of each.`;
    return ["Several solutions", "guess", remark];
  }
  if (cause) return ["Not a valid puzzle", "retreat", sentence(cause)];
  if (verdict !== "none") return ["No verdict", "guess", "The search was cut short."];
  return ["No solution", "retreat", "No givens clash, but every way on ends in a contradiction."];
}

/** @param {Solution} result */
function show(result) {
  const { verdict, milliseconds, rating, se, grids } = result;
  const [title, look, remark] = wordsOf(result);
  const figures = [
    ["Time, in this browser", verdict !== "invalid" && duration(milliseconds)],
    ["Grade", rating?.grade],
    ["Sudoku Explainer", se?.er.toFixed(1)],
  ].flatMap(([label, value]) =>
    value ? [element("div", {}, element("dt", {}, `${label}`), element("dd", {}, value))] : [],
  );
  const parts = [element("dl", {}, ...figures), paragraph("note", remark)];
  byId("result").replaceChildren(paragraph(`verdict ${look}`, title), ...parts);
  if (!grids.length) return;

  const solution = grids[0].map((_, cell) => [...new Set(grids.map((grid) => grid[cell]))]);
  const lost = state.game.entries.filter((it, cell) => it && !solution[cell].includes(it)).length;
  const fault = verdict === "unique" ? "wrong" : "in neither of these";
  const count = `${counted(lost, "answer")} of yours ${lost === 1 ? "is" : "are"}`;
  if (lost) byId("result").append(paragraph("retreat", `${count} ${fault}, and struck through.`));
  Object.assign(byId("solve"), { textContent: "Hide", onclick: () => askHelp(null) });
  update({ annotation: { solution } });
}

/** @param {import("../sudoku-kit/index.js").Solved} result */
function showCount({ count, complete, cause }) {
  if (cause) return byId("result").replaceChildren(paragraph("retreat", sentence(cause)));
  const look = !complete || count > 1 ? "guess" : count ? "success" : "retreat";
  byId("result").replaceChildren(
    paragraph(
      `verdict ${look}`,
      `${complete ? "Exactly" : "At least"} ${counted(count, "solution")}`,
    ),
    paragraph("note", complete ? "" : "The count is not finished."),
  );
}

byId("count").onclick = () => askHelp("count");

follow(["help"], ({ help }) => {
  const invitation = "See the verdict, the time that it takes, and how hard it is.";
  byId("result").replaceChildren(paragraph("note", invitation));
  Object.assign(byId("solve"), { textContent: "Solve", onclick: () => askHelp("solution") });
  const { puzzle } = state.game;
  /** @param {string} cause */
  const onError = (cause) => byId("result").append(paragraph("retreat", sentence(cause)));
  if (help?.card === "solution")
    task.run("Solving", "solve", puzzle, { onPartial: show, onResult: show, onError });
  if (help?.card === "count")
    task.run("Counting", "count", puzzle, { onPartial: showCount, onResult: showCount, onError });
  return () => task.stop();
});
