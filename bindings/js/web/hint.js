// The card that gives a hint in stages: where to look, the technique, the move, and then makes it.

import { annotate } from "./board.js";
import { byId, element, sentence } from "./dom.js";
import { cancel, causeOf, run } from "./jobs.js";
import { onChange, position, setPosition } from "./state.js";

/** @import { Annotation } from "./drawing.js" */
/** @import { Candidate, HintStep, Link } from "./sudoku-kit/index.js" */

/** What the button does at each stage. */
const ACTIONS = ["Where to look", "Which technique", "Show the move", "Make the move"];

/** @type {HintStep | undefined} */
let step;
let stage = 0;

export function hideHint() {
  cancel("hint");
  step = undefined;
  stage = 0;
  byId("hint").textContent = ACTIONS[0];
  say("note", "Each press tells a little more: where to look, then how, then the move.");
}

/** @param {string} className @param {...string} sentences */
function say(className, ...sentences) {
  byId("hint-text").replaceChildren(...sentences.map((it) => element("p", { className }, it)));
}

export async function advanceHint() {
  if (step && stage === ACTIONS.length - 1) return makeMove(step);
  step ??= await findStep();
  if (!step) return;
  stage++;
  byId("hint").textContent = ACTIONS[stage];
  const { where, technique = "a digit from the solution", rating, reason = "", chains = [] } = step;
  const level = step.grade ?? rating?.toFixed(1);
  const rows = [
    ["Where", where],
    ["Technique", level ? `${technique} (${level})` : technique],
    ["Move", describeMove(step)],
    ["Why", reason],
  ].slice(0, stage === 3 ? 4 : stage);
  const parts = rows.flatMap(([term, text]) => [element("dt", {}, term), element("dd", {}, text)]);
  byId("hint-text").replaceChildren(element("dl", {}, ...parts));
  if (stage < 3)
    return annotate({ region: cellsIn(where), candidates: stage > 1 ? [] : undefined });
  const whole = drawMove(step);
  byId("hint-text").append(...chains.map((chain) => listLinks(chain, whole)));
  annotate(whole);
}

/**
 * A chain in words. While a link is pointed at or has the focus, the grid shows the chain up to it.
 * @param {Link[]} chain
 * @param {Annotation} whole What the grid shows otherwise.
 * @returns {HTMLElement}
 */
function listLinks(chain, whole) {
  const items = chain.map((link, index) => {
    const show = () =>
      annotate({ ...drawChains([chain.slice(0, index + 1)]), pattern: [spot(link).cell] });
    const hide = () => annotate(whole);
    const handlers = { onmouseenter: show, onfocus: show, onmouseleave: hide, onblur: hide };
    const text = element(
      "div",
      { tabIndex: 0, className: link.on ? "on" : "off", ...handlers },
      link.text,
    );
    return element("li", {}, text, ...(link.chains ?? []).map((inner) => listLinks(inner, whole)));
  });
  return element("ol", {}, ...items);
}

/** The next step, or nothing once the card says why there is none. */
async function findStep() {
  annotate({});
  try {
    const { puzzle, reading, filled, givens } = position;
    // With no candidate struck, a hint goes on to the next digit. Striking a given's is harmless.
    const given = givens.flatMap((digit, cell) =>
      digit ? [/** @type {const} */ ([cell, digit])] : [],
    );
    const struck = [...position.struck, ...given.slice(0, 1)];
    const hint = await run("Looking for a hint", "hint", {
      puzzle,
      reading,
      position: filled,
      struck,
    });
    if (hint?.status === "solved") say("success", "There is nothing left to do. Well done!");
    if (hint?.status === "mistakes") {
      say("retreat", ...hint.mistakes.map((mistake) => mistake.text));
      annotate({ mistakes: hint.mistakes.map((mistake) => cellNamed(mistake.cell)) });
    }
    return hint?.steps[0];
  } catch (error) {
    say("retreat", sentence(causeOf(error)));
  }
}

/** @param {HintStep} step */
function describeMove({ place, remove = [] }) {
  if (place) return `${place.cell} = ${place.symbol}`;
  const cellsOf = (/** @type {string} */ symbol) =>
    remove.filter((it) => it.symbol === symbol).map((it) => it.cell);
  const symbols = [...new Set(remove.map((it) => it.symbol))].sort();
  return `remove ${symbols.map((it) => `${it} from ${cellsOf(it).join(", ")}`).join("; ")}`;
}

/** @param {HintStep} step */
function makeMove({ place, remove = [] }) {
  let next = place ? position.withAnswer(spot(place).cell, place.digit) : position;
  for (const { cell, digit } of remove.map(spot)) {
    if (next.candidates(cell).includes(digit)) next = next.withToggled(cell, digit);
  }
  // A removal can be seen only among the candidates.
  if (!place && !byId("show-candidates").checked) byId("show-candidates").click();
  setPosition(next);
}

/** @param {HintStep} step @returns {Annotation} */
function drawMove({ where, technique = "", cells = [], place, remove = [], chains }) {
  const pattern = cells.map(cellNamed);
  const {
    candidates = [],
    links = [],
    ...shading
  } = chains ? drawChains(chains) : { pattern, region: cellsIn(where) };
  if (!chains && technique.endsWith("chain")) {
    // These chains name only their cells, in order. An XY-chain changes its digit on the way.
    const digit = technique === "X-chain" ? remove[0].digit : 0;
    for (const [index, cell] of pattern.slice(1).entries()) {
      const isStrong = digit > 0 && index % 2 === 0;
      links.push({ from: { cell: pattern[index], digit }, to: { cell, digit }, isStrong });
    }
  }
  for (const it of remove) candidates.push({ ...spot(it), look: "remove" });
  if (place) candidates.push({ ...spot(place), look: "place" });
  return { candidates, links, ...shading };
}

/** @param {Link[][]} chains @returns {Annotation} */
const drawChains = (chains) => ({
  candidates: chains.flat().map((link) => ({ ...spot(link), look: link.on ? "on" : "off" })),
  links: chains.flatMap((chain) =>
    chain.flatMap((link) =>
      link.from.map((index) => ({ from: spot(chain[index]), to: spot(link), isStrong: link.on })),
    ),
  ),
});

/** @param {Candidate} candidate */
const spot = ({ cell, digit }) => ({ cell: cellNamed(cell), digit });

/** @param {string} name Such as `r1c6`. */
function cellNamed(name) {
  const [row, column] = name.slice(1).split("c").map(Number);
  return (row - 1) * position.side + column - 1;
}

/** The cells of the houses and the cells that some words name. @param {string} where */
function cellsIn(where) {
  const houses = [...where.matchAll(/(row|column|box) (\d+)/g)];
  const isInAHouse = (/** @type {number} */ cell) => {
    const [row, column, box] = position.housesOf(cell);
    return houses.some(([, kind, number]) => ({ row, column, box })[kind] === Number(number) - 1);
  };
  const named = where.match(/r\d+c\d+/g) ?? [];
  return [...[...position.givens.keys()].filter(isInAHouse), ...named.map(cellNamed)];
}

onChange(hideHint);
