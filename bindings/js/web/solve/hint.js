// The card that gives a hint in stages: where to look, the technique, the move, and then makes it.

import { byId, element } from "../dom.js";
import { askHelp, follow, play, state, update } from "../state.js";
import { Task } from "../task.js";
import { sentence } from "../words.js";
import { cellNamed, cellsIn, drawChains, drawMove, spot } from "./hint-annotation.js";

/** @import { Annotation } from "./drawing.js" */
/** @import { Hint, HintStep, Link } from "../sudoku-kit/index.js" */

const task = new Task("solve");

/** @param {Annotation} annotation */
function annotate(annotation) {
  // A link's words lose the focus as they are removed, which is after the hint has ended.
  if (state.help?.card === "hint") update({ annotation });
}

/** Says what the button does next. @param {string} textContent @param {() => void} onclick */
const offer = (textContent, onclick) => void Object.assign(byId("hint"), { textContent, onclick });

/** @param {string} className @param {...string} sentences */
function say(className, ...sentences) {
  byId("hint-text").replaceChildren(...sentences.map((it) => element("p", { className }, it)));
  offer("Where to look", () => askHelp("hint"));
}

/** @param {Hint} hint */
function show({ status, mistakes, steps }) {
  if (status === "solved") return say("success", "There is nothing left to do. Well done!");
  if (status !== "mistakes") return reveal(steps[0], 1);
  say("retreat", ...mistakes.map((mistake) => mistake.text));
  annotate({
    mistakes: mistakes.map((mistake) => cellNamed(mistake.cell)),
    region: mistakes.flatMap((mistake) => mistake.clue ?? []).map(cellNamed),
  });
}

/** @param {HintStep} step @param {number} stage 1 is where to look, 2 the technique and 3 the move. */
function reveal(step, stage) {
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
  if (stage < 3) {
    offer(stage === 1 ? "Which technique" : "Show the move", () => reveal(step, stage + 1));
    annotate({ region: cellsIn(step), candidates: stage > 1 ? [] : undefined });
  } else {
    const whole = drawMove(step);
    byId("hint-text").append(...chains.map((chain) => listLinks(chain, whole)));
    offer("Make the move", () => makeMove(step));
    annotate(whole);
  }
  byId("hint-card").scrollIntoView({ block: "nearest" });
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
    // Words that scroll under a resting pointer are entered, but it does not move.
    const handlers = { onmousemove: show, onfocus: show, onmouseleave: hide, onblur: hide };
    const text = element(
      "div",
      { tabIndex: 0, className: link.on ? "on" : "off", ...handlers },
      link.text,
    );
    return element("li", {}, text, ...(link.chains ?? []).map((inner) => listLinks(inner, whole)));
  });
  return element("ol", {}, ...items);
}

/** @param {HintStep} step */
function describeMove({ place, remove = [] }) {
  if (place) return `${place.cell} = ${place.symbol}`;
  /** The symbols that go, by the cells that they go from. @type {Map<string, string[]>} */
  const groups = new Map();
  for (const symbol of [...new Set(remove.map((it) => it.symbol))].sort()) {
    const cells = remove.flatMap((it) => (it.symbol === symbol ? [it.cell] : [])).join(", ");
    groups.set(cells, [...(groups.get(cells) ?? []), symbol]);
  }
  return `remove ${Array.from(groups, ([cells, all]) => `${all.join(", ")} from ${cells}`).join("; ")}`;
}

/** @param {HintStep} step */
function makeMove({ place, remove = [] }) {
  const { game, showsCandidates } = state;
  const next = game.withRemoved(remove.map((it) => [spot(it).cell, it.digit]));
  const selected = spot(place ?? remove[0]).cell;
  // A removal can be seen only among the candidates.
  const changes = { selected, showsCandidates: showsCandidates || !place };
  play(place ? next.withEntry(selected, place.digit) : next, changes);
  byId("board").scrollIntoView({ block: "nearest" });
}

const invite = () =>
  say("note", "Each press tells a little more: where to look, then how, then the move.");

follow(["help"], ({ help }) => {
  invite();
  if (help?.card !== "hint") return;
  const { puzzle, position, notesByCell: notes, struck } = state.game;
  byId("hint").onclick = null;
  task.run(
    "Looking for a hint",
    "hint",
    { puzzle, position, notes, struck },
    {
      onResult: show,
      onError: (cause) => say("retreat", sentence(cause)),
      onCancel: invite,
    },
  );
  return () => task.stop();
});
