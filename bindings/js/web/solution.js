// The card that solves the puzzle, and tells the verdict, the time and the rating.

import { annotate } from "./board.js";
import { byId, duration, element, sentence } from "./dom.js";
import { cancel, causeOf, run } from "./jobs.js";
import { onChange, position } from "./state.js";

/** @import { Solution } from "./worker.js" */

let isShown = false;

export function hideSolution() {
  cancel("solve");
  isShown = false;
  byId("solve").textContent = "Solve";
  const invitation = "See the verdict, the time that it takes, and how hard it is.";
  byId("result").replaceChildren(element("p", { className: "note" }, invitation));
}

/** @param {Solution} result */
function show({ verdict, solution, other, cause, milliseconds, rating, se }) {
  // Unusual boxes are named in a tag before the cells.
  [solution, other] = [solution && solution.replace(/.*:/, ""), other?.replace(/.*:/, "")];
  const cells = Array.from(solution ?? "", (symbol, cell) =>
    other && other[cell] !== symbol ? `${symbol}/${other[cell]}` : symbol,
  );
  const differing = cells.filter((text) => text.length > 1).length;
  const [title, look, note] = {
    unique: [
      "One solution",
      "success",
      rating?.technique && `Its grade needs: ${rating.technique}.`,
    ],
    multiple: [
      "Several solutions",
      "guess",
      `Two of them differ in the ${differing} marked cells, which show the digit of each.`,
    ],
    none: ["No solution", "retreat", "No givens clash, but every way on ends in a contradiction."],
    invalid: ["Not a valid puzzle", "retreat", cause && sentence(cause)],
  }[/** @type {"unique"} */ (verdict)];
  const figures = [
    ["Time, in this browser", verdict !== "invalid" && duration(milliseconds)],
    ["Grade", rating?.grade],
    ["Sudoku Explainer", se?.er.toFixed(1)],
  ].flatMap(([label, value]) =>
    value ? [element("div", {}, element("dt", {}, `${label}`), element("dd", {}, value))] : [],
  );
  byId("result").replaceChildren(
    element("p", { className: `verdict ${look}` }, `${title}`),
    element("dl", {}, ...figures),
    element("p", { className: "note" }, note ?? ""),
  );
  annotate(solution ? { solution: cells } : {});
  isShown = solution !== null;
  byId("solve").textContent = isShown ? "Hide" : "Solve";
}

export async function toggleSolution() {
  const wasShown = isShown;
  hideSolution();
  annotate({});
  if (wasShown) return;
  try {
    const { puzzle, reading } = position;
    const result = await run("Solving", "solve", { puzzle, reading }, show);
    if (result) show(result);
  } catch (error) {
    byId("result").append(element("p", { className: "retreat" }, sentence(causeOf(error))));
  }
}

onChange(hideSolution);
