// The grid that the player types in, with its keypad.

import { byId, chosen, counted, element } from "./dom.js";
import { draw } from "./drawing.js";
import { canUndo, onChange, position, setAddress, setPosition, undo } from "./state.js";

/** @import { Annotation } from "./drawing.js" */

const board = byId("board");
/** @type {HTMLElement[]} */
let cells = [];
let selected = 0;
/** @type {Annotation} */
let annotation = {};

/** Shows a hint or a solution on the grid, until the next one. @param {Annotation} next */
export function annotate(next) {
  annotation = next;
  render();
}

/** Makes the cells and the keys for the position's size and symbols. */
function build() {
  const { side, symbols } = position;
  cells = position.givens.map((_, cell) =>
    element("div", { role: "gridcell", id: `cell-${cell}`, onclick: () => select(cell) }),
  );
  const rows = Array.from(symbols, (_, row) => cells.slice(row * side, (row + 1) * side));
  board.replaceChildren(...rows.map((row) => element("div", { role: "row" }, ...row)));
  /** @param {string} text @param {string} ariaLabel @param {number} digit */
  const key = (text, ariaLabel, digit) =>
    element("button", { type: "button", ariaLabel, onclick: () => enter(digit) }, text);
  const keys = Array.from(symbols, (symbol, index) => key(symbol, symbol, index + 1));
  byId("keypad").replaceChildren(...keys, key("⌫", "Erase", 0));
  byId("table").style.setProperty("--side", `${side}`);
  byId("table").style.setProperty("--keys", `${Math.ceil((side + 1) / Math.ceil(side / 9))}`);
  board.dataset.symbols = symbols;
  selected = 0;
}

export function render() {
  if (board.dataset.symbols !== position.symbols) build();
  const { symbols, givens } = position;
  const peers = new Set(position.peers(selected));
  const isPlain = Object.keys(annotation).length === 0;
  const clashes = givens.map((_, cell) => position.clashes(cell));
  for (const [cell, view] of cells.entries()) {
    const revealed = givens[cell] ? undefined : annotation.solution?.[cell];
    const digit = position.digit(cell);
    const classes = {
      given: givens[cell] > 0,
      revealed,
      either: revealed && revealed.length > 1,
      clash: (clashes[cell] && !revealed) || annotation.mistakes?.includes(cell),
      peer: isPlain && peers.has(cell),
      twin: isPlain && digit > 0 && digit === position.digit(selected),
      region: annotation.region?.includes(cell),
      pattern: annotation.pattern?.includes(cell),
    };
    view.className = Object.entries(classes)
      .flatMap(([name, on]) => (on ? [name] : []))
      .join(" ");
    view.textContent = revealed ?? symbols[digit - 1] ?? "";
    view.ariaSelected = `${cell === selected}`;
    view.ariaInvalid = `${Boolean(classes.clash)}`;
    const [row, column] = position.housesOf(cell);
    const content = `${view.textContent || "blank"}${classes.given ? ", given" : ""}`;
    view.ariaLabel = `Row ${row + 1}, column ${column + 1}: ${content}`;
  }
  board.setAttribute("aria-activedescendant", cells[selected].id);
  const showsCandidates = byId("show-candidates").checked || chosen("modes")[0] === "candidates";
  draw(position, annotation, showsCandidates || position.marks !== null);
  showTally(clashes.filter(Boolean).length);
  byId("undo").disabled = !canUndo();
}

/** @param {number} clashing */
function showTally(clashing) {
  const givens = position.givens.filter(Boolean).length;
  const blanks = position.givens.filter((_, cell) => !position.digit(cell)).length;
  const state = clashing ? `${clashing} cells clash` : blanks ? `${blanks} to fill` : "Solved!";
  const text = `${position.side}×${position.side} · ${counted(givens, "given")} · ${state}`;
  // A live region is read aloud whenever it is written.
  if (byId("tally").textContent !== text) byId("tally").textContent = text;
  byId("tally").className = clashing ? "retreat" : blanks ? "" : "success";
}

/** @param {number} cell */
function select(cell) {
  selected = (cell + cells.length) % cells.length;
  render();
}

/** @param {number} digit 0 erases. */
function enter(digit, movesOn = false) {
  const [cell, [mode]] = [selected, chosen("modes")];
  if (mode === "answers") return setPosition(position.withAnswer(cell, digit));
  if (mode === "candidates") return setPosition(position.withToggled(cell, digit));
  // A puzzle can be typed straight through, with a dot or a space for each blank.
  if (movesOn) selected = (cell + 1) % cells.length;
  setPosition(position.withGiven(cell, digit));
}

board.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const { side, symbols } = position;
  const column = selected % side;
  const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -side, ArrowDown: side };
  const move = { ...moves, Home: -column, End: side - 1 - column }[event.key];
  const digit = [...symbols].indexOf(event.key.toUpperCase()) + 1;
  if (move !== undefined) select(selected + move);
  else if (digit || ["0", ".", " "].includes(event.key)) enter(digit, true);
  else if (event.key === "Backspace" || event.key === "Delete") enter(0);
  else return;
  event.preventDefault();
};
document.addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
  if (isUndo && event.target !== byId("text") && !byId("solve-view").hidden) undo();
});
// A click on the keypad leaves the keyboard with the grid.
byId("keypad").onmousedown = (event) => event.preventDefault();
byId("undo").onclick = undo;
byId("modes").onchange = () => {
  setAddress({ mode: chosen("modes")[0].replace("answers", "") });
  render();
};
byId("show-candidates").onchange = () => {
  setAddress({ candidates: byId("show-candidates").checked ? "on" : "" });
  render();
};
onChange(() => annotate({}));
