// The card with the puzzle's rules: their text for a setter to edit, and the link to SudokuPad.

import { byId, patch } from "../dom.js";
import { readRuleText, ruleTextOf } from "../rule-text.js";
import { follow, play, state, update } from "../state.js";
import { convert } from "../sudoku-kit/index.js";
import { causeOf, sentence } from "../words.js";

/** The largest grid that can have variant rules. */
const MAX_SIDE = 16;

const editor = byId("rule-text");

editor.oninput = () => {
  const draft = editor.value;
  const record = readRuleText(draft);
  if (record.puzzle === null) return update({ draft });
  const game = state.game.withPuzzle(record);
  play(game, { draft, selected: game.side === state.game.side ? state.selected : 0 });
};

/** @param {number} number From 1. */
function selectLine(number) {
  const lines = editor.value.split("\n").slice(0, number);
  const end = lines.join("\n").length;
  editor.setSelectionRange(end - lines[number - 1].length, end);
  editor.focus();
}

follow(["game", "draft"], ({ game, draft }) => {
  byId("editor").hidden = game.side > MAX_SIDE && draft === null;
  patch(editor, { value: draft ?? (game.side > MAX_SIDE ? "" : ruleTextOf(game.puzzle)) });
  patch(byId("remark"), { textContent: game.remark && sentence(game.remark) });
});

follow(["draft"], ({ draft }) => {
  const record = draft === null ? undefined : readRuleText(draft);
  const fault = record?.puzzle === null ? record : undefined;
  editor.ariaInvalid = `${Boolean(fault)}`;
  byId("rule-fault").hidden = !fault;
  if (!fault) return;
  byId("editor").setAttribute("open", "");
  const onclick = () => selectLine(fault.line);
  patch(byId("fault-line"), { textContent: `Line ${fault.line}`, onclick });
  patch(byId("fault-cause"), { textContent: sentence(fault.cause) });
});

let linkedPuzzle = "";
follow(["game"], ({ game: { puzzle } }) => {
  if (puzzle === linkedPuzzle) return;
  linkedPuzzle = puzzle;
  let refusal = "";
  try {
    byId("sudokupad").setAttribute("href", convert(puzzle, "sudokupad"));
  } catch (error) {
    refusal = `There is no link to SudokuPad: ${causeOf(error)}.`;
  }
  byId("sudokupad").hidden = Boolean(refusal);
  byId("no-sudokupad").textContent = refusal;
});
