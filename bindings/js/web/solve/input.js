// The keyboard, the keypad and the switches with which a player changes the game.

import { byId, choose, chosen, element } from "../dom.js";
import { isForControl } from "../keys.js";
import { withGivensOf } from "../rule-text.js";
import { follow, play, redo, state, undo, update } from "../state.js";

/** @import { Mode } from "../state.js" */

/** The givens typed in a row, which Backspace takes back as it would in a text. */
let typed = 0;
follow(["game", "selected", "mode"], () => void (typed = 0));

/** @param {number} cell */
const wrapped = (cell) => (cell + state.game.givens.length) % state.game.givens.length;

/** @param {number} cell @param {number} digit 0 erases. @param {number} selected Where the cursor goes. */
function setGiven(cell, digit, selected) {
  const game = state.game.withGiven(cell, digit);
  const isChanged = game.puzzle !== state.game.puzzle;
  const draft = state.draft && isChanged ? withGivensOf(state.draft, game.puzzle) : state.draft;
  play(game, { selected, draft });
}

/** @param {number} digit 0 erases. */
function enter(digit) {
  const { game, selected, mode } = state;
  if (mode === "givens") return setGiven(selected, digit, selected);
  const change = {
    answers: game.withEntry,
    notes: game.withNoteToggled,
    strike: game.withStrikeToggled,
  }[mode];
  play(change.call(game, selected, digit));
}

/** A puzzle can be typed straight through, with a dot or a space for each blank. @param {number} digit */
function type(digit) {
  const { selected, mode } = state;
  if (mode !== "givens") return enter(digit);
  const count = typed + 1;
  setGiven(selected, digit, wrapped(selected + 1));
  typed = count;
}

function backspace() {
  if (!typed) return enter(0);
  const [cell, count] = [wrapped(state.selected - 1), typed - 1];
  setGiven(cell, 0, cell);
  typed = count;
}

/** What a key does, if anything. @param {KeyboardEvent} event */
function actionOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (altKey) return;
  if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
  const {
    game: { side, symbols },
    selected,
  } = state;
  const column = selected % side;
  const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -side, ArrowDown: side };
  const move = { ...moves, Home: -column, End: side - 1 - column }[key];
  if (move !== undefined) return () => update({ selected: wrapped(selected + move) });
  const digit = [...symbols].indexOf(key.toUpperCase()) + 1;
  if (digit || ["0", ".", " "].includes(key)) return () => type(digit);
  return { Backspace: backspace, Delete: () => enter(0) }[key];
}

addEventListener("keydown", (event) => {
  const action = state.view === "solve" && !isForControl(event) && actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
});
byId("undo").onclick = undo;
byId("redo").onclick = redo;
byId("modes").onchange = () => update({ mode: /** @type {Mode} */ (chosen("modes")[0]) });
byId("show-candidates").onchange = () => update({ showsCandidates: !state.showsCandidates });

follow(["mode", "showsCandidates", "earlier", "later"], (state) => {
  choose("modes", state.mode);
  byId("show-candidates").checked = state.showsCandidates;
  byId("undo").disabled = !state.earlier.length;
  byId("redo").disabled = !state.later.length;
});
follow(["game"], ({ game: { side, symbols } }) => {
  const keypad = byId("keypad");
  if (keypad.dataset.symbols === symbols) return;
  keypad.dataset.symbols = symbols;
  /** @param {string} text @param {string} ariaLabel @param {number} digit */
  const key = (text, ariaLabel, digit) =>
    element("button", { type: "button", ariaLabel, onclick: () => enter(digit) }, text);
  const keys = Array.from(symbols, (symbol, index) => key(symbol, symbol, index + 1));
  keypad.replaceChildren(...keys, key("⌫", "Erase", 0));
  keypad.style.setProperty("--keys", `${Math.ceil((side + 1) / Math.ceil(side / 9))}`);
});
