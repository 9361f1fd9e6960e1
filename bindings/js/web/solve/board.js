// Shows the game: the grid's cells, its labels, and the count beneath it.

import { byId, element, patch } from "../dom.js";
import { follow, update } from "../state.js";
import { counted, grouped } from "../words.js";
import { drawAnnotation, drawMarks, drawPuzzle, listsCandidates } from "./drawing.js";

/** @import { Game } from "../game.js" */
/** @import { State } from "../state.js" */

/** @type {HTMLElement[]} */
let cells = [];

/** Makes the cells and their labels. @param {number} side */
function build(side) {
  const lines = [...Array(side).keys()];
  cells = Array.from({ length: side ** 2 }, (_, cell) => {
    const onclick = () => update({ selected: cell });
    return element("div", { role: "gridcell", id: `cell-${cell}`, onclick });
  });
  const rows = lines.map((row) => cells.slice(row * side, (row + 1) * side));
  byId("board").replaceChildren(...rows.map((row) => element("div", { role: "row" }, ...row)));
  for (const axis of ["row", "column"]) {
    const prefix = side <= 12 ? axis[0] : "";
    const labels = lines.map((line) => element("span", {}, `${prefix}${line + 1}`));
    byId(`${axis}-labels`).replaceChildren(...labels);
  }
  byId("table").style.setProperty("--side", `${side}`);
}

/** @param {Pick<State, "game" | "selected" | "annotation">} state */
function showCells({ game, selected, annotation }) {
  const { side, symbols, givens, entries, digits, breaches, notesByCell } = game;
  const clashing = new Set(breaches.flatMap((it) => it.cells));
  if (cells.length !== givens.length) build(side);
  const isPlain = Object.keys(annotation).length === 0;
  const peers = new Set(game.houses.flatMap((it) => (it.cells.includes(selected) ? it.cells : [])));
  const spell = (/** @type {number[]} */ list) => list.map((digit) => symbols[digit - 1] ?? "");
  for (const [cell, view] of cells.entries()) {
    const revealed = givens[cell] ? undefined : annotation.solution?.[cell];
    const looks = {
      given: givens[cell] > 0,
      revealed,
      either: revealed && revealed.length > 1,
      replaced: revealed && entries[cell] && !revealed.includes(entries[cell]),
      clash: annotation.solution
        ? false
        : clashing.has(cell) || annotation.mistakes?.includes(cell),
      peer: isPlain && peers.has(cell),
      twin: isPlain && digits[cell] > 0 && digits[cell] === digits[selected],
      region: annotation.region?.includes(cell),
      pattern: annotation.pattern?.includes(cell),
    };
    const text = spell(revealed ?? [digits[cell]]).join("/");
    const replaced = looks.replaced ? symbols[entries[cell] - 1] : "";
    const notes = text ? "" : spell(notesByCell[cell]).sort().join(" ");
    const content = [
      text || "blank",
      looks.given && "given",
      replaced && `not your ${replaced}`,
      notes && `notes ${notes}`,
    ];
    const place = `Row ${Math.floor(cell / side) + 1}, column ${(cell % side) + 1}`;
    patch(view, {
      className: Object.entries(looks)
        .flatMap(([name, on]) => (on ? [name] : []))
        .join(" "),
      textContent: text,
      ariaSelected: `${cell === selected}`,
      ariaInvalid: `${Boolean(looks.clash)}`,
      ariaLabel: `${place}: ${content.filter(Boolean).join(", ")}`,
    });
    if (replaced) view.dataset.replaced = replaced;
  }
  byId("board").setAttribute("aria-activedescendant", cells[selected].id);
}

/** @param {Game} game */
function showTally({ side, givens, digits, breaches }) {
  const blanks = digits.filter((digit) => !digit).length;
  const more = breaches.length > 1 ? ` And ${grouped(breaches.length - 1)} more.` : "";
  const progress = blanks ? `${grouped(blanks)} to fill` : "Solved!";
  const count = `${side}×${side} · ${counted(givens.filter(Boolean).length, "given")} · ${progress}`;
  patch(byId("tally"), {
    textContent: breaches.length ? breaches[0].text + more : count,
    className: breaches.length ? "retreat" : blanks ? "" : "success",
  });
}

follow(["game", "selected", "annotation"], showCells);
follow(["game"], ({ game }) => {
  drawPuzzle(game);
  showTally(game);
});
follow(["game", "annotation"], ({ game, annotation }) => drawAnnotation(game, annotation));
follow(["game", "annotation", "mode", "showsCandidates", "trueCandidates"], (state) => {
  const { game, annotation, mode, showsCandidates, trueCandidates } = state;
  const showsAll =
    showsCandidates || mode === "strike" || listsCandidates() || annotation.candidates;
  const marks = game.notesByCell.map((notes, cell) => {
    if (annotation.solution || game.digits[cell]) return { digits: [], look: "" };
    if (trueCandidates && !annotation.candidates)
      return { digits: trueCandidates[cell], look: "true" };
    if (notes.length) return { digits: notes, look: "notes" };
    return { digits: showsAll ? game.candidates[cell] : [], look: "" };
  });
  drawMarks(game, marks);
});
