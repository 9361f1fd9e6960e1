// The digits that occur in some solution, which are sought again whenever the puzzle changes.

import { byId, patch } from "../dom.js";
import { follow, state, update } from "../state.js";
import { Task } from "../task.js";
import { counted, sentence } from "../words.js";

/** Stopping a search costs a new worker, so none starts while keys come quickly. */
const PAUSE_MS = 150;
/** The library's time-out is for each search, and an open grid needs thousands of them. */
const LIMIT_MS = 5000;

const task = new Task("solve");
let [sought, timer] = ["", 0];

/** @param {string} textContent */
const tell = (textContent, look = "") =>
  patch(byId("true-note"), { textContent, className: `note ${look}` });

function cutShort() {
  task.stop();
  tell("The search was cut short, so they are not known.", "guess");
}

/** @param {ReturnType<typeof import("../sudoku-kit/index.js").trueCandidates>} result */
function show({ candidates: trueCandidates, complete }) {
  clearTimeout(timer);
  if (!complete) return cutShort();
  const open = trueCandidates.filter((digits) => digits.length > 1).length;
  if (!trueCandidates[0].length) tell("No solution, so no cell has a candidate.", "retreat");
  else if (open) tell(`Several solutions, which differ in ${counted(open, "cell")}.`);
  else tell("One solution: the clues force every cell.", "success");
  update({ trueCandidates });
}

byId("show-true").onchange = () => update({ seeksTrueCandidates: !state.seeksTrueCandidates });

follow(["game", "seeksTrueCandidates"], ({ game, seeksTrueCandidates }) => {
  byId("show-true").checked = seeksTrueCandidates;
  // A player's answers and notes change nothing here.
  const puzzle = seeksTrueCandidates ? game.puzzle : "";
  if (puzzle === sought) return;
  sought = puzzle;
  task.stop();
  clearTimeout(timer);
  tell(puzzle && "Searching…");
  update({ trueCandidates: null });
  if (!puzzle) return;
  const start = () => {
    timer = window.setTimeout(cutShort, LIMIT_MS);
    task.run("Finding the true candidates", "trueCandidates", puzzle, {
      onResult: show,
      onError(cause) {
        clearTimeout(timer);
        tell(sentence(cause), "retreat");
      },
      onCancel: () => update({ seeksTrueCandidates: false }),
    });
  };
  timer = window.setTimeout(start, PAUSE_MS);
});
