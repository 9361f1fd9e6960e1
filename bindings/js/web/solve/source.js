// The card that brings a new puzzle: generated, empty, pasted, from a file or from a link.

import { byId, chosen, element } from "../dom.js";
import { Game, firstOf } from "../game.js";
import { addressIn, readAddress } from "../link.js";
import { follow, play, state } from "../state.js";
import * as kit from "../sudoku-kit/index.js";
import { Task } from "../task.js";
import { causeOf, sentence } from "../words.js";

/** Large grids take long to make minimal, so they keep this many clues. @type {Record<string, number>} */
const CLUES = { "5x5": 320 };
const SYMMETRY = "rotate180";

const task = new Task("solve");

/** @param {string} look @param {...(string | Node)} parts */
function tell(look, ...parts) {
  byId("source-note").className = `note ${look}`;
  byId("source-note").replaceChildren(...parts);
  if (look) byId("source-note").scrollIntoView({ block: "nearest" });
}

// A puzzle can be pasted in any view, so the note on it goes along.
follow(["view"], ({ view }) => {
  tell("");
  if (view === "solve") byId("source-card").append(byId("source-note"));
  else byId(`${view}-view`).firstElementChild?.after(byId("source-note"));
});

/** Every new puzzle starts here. @param {Game} game @param {Parameters<typeof play>[1]} settings */
function begin(game, settings = {}) {
  task.stop();
  tell("");
  const fresh = { draft: null, selected: 0 };
  play(game, { ...fresh, ...settings, mode: game.isPlayable ? "answers" : "givens" });
  byId("board").scrollIntoView({ block: "nearest" });
}

/**
 * An address without a puzzle gets a fresh one.
 * @param {string} address From the `#` on.
 * @param {Parameters<typeof play>[1]} kept Settings that the address does not change.
 */
export function openLink(address, kept = {}) {
  try {
    const { game, settings } = readAddress(address);
    const fresh = () => kit.generate({ difficulty: "medium", symmetry: SYMMETRY }).puzzles[0];
    begin(game ?? new Game(fresh()), { ...settings, ...kept });
  } catch (error) {
    tell("retreat", `The link holds no puzzle. ${sentence(causeOf(error))}`);
  }
}

/**
 * Reads a puzzle in any format, or a link to this page.
 * @param {string | Blob} source
 * @param {kit.ReadOptions} reading
 */
export function load(source, reading = {}) {
  const address = typeof source === "string" && addressIn(source);
  const { view } = state;
  if (address) return openLink(address, view === "watch" ? { view } : {});
  /** The library's advice, such as `{ box: "3x2" }`, becomes a button that follows it. @param {string} cause */
  const complain = (cause) => {
    const advised = sentence(cause).replace("the option ignoreDrawings", "{ ignoreDrawings }");
    const parts = advised.split(/pass (?=\{)|\{ ((?:box|symbols): "[\w-]+"|ignoreDrawings) \}/);
    const retry = (/** @type {string} */ advice) => {
      const [name, value] = advice.replaceAll('"', "").split(": ");
      const onclick = () => load(source, { ...reading, [name]: value ?? true });
      const words = value ? `use ${name} ${value}` : "ignore the drawings";
      return element("button", { type: "button", onclick }, words);
    };
    tell(
      "retreat",
      ...parts.map((part, index) => (index % 2 && part ? retry(part) : (part ?? ""))),
    );
  };
  /** @param {ReturnType<typeof kit.read>} records */
  const onResult = (records) => {
    try {
      const record = firstOf(records);
      // Race has no place for one puzzle.
      begin(Game.from(record), view === "race" ? { view: "solve" } : {});
      if (record.cause) complain(record.cause);
      else if (records.length > 1)
        tell("", "This is the first of several. Race takes all that are classic.");
    } catch (error) {
      complain(causeOf(error));
    }
  };
  task.run("Reading", "read", { source, reading }, { onResult, onError: complain });
}

for (const grade of kit.GRADES) {
  byId("difficulty").append(new Option(grade[0].toUpperCase() + grade.slice(1), grade));
}
for (const value of kit.RULES) {
  const box = element("input", { type: "checkbox", value });
  byId("rule-names").append(element("label", {}, box, value));
}
byId("rule-names").onchange = () =>
  void (byId("kinds-chosen").textContent = chosen("rule-names").join(", ") || "classic");
byId("generate").onclick = () => {
  const rules = kit.RULES.filter((name) => chosen("rule-names").includes(name));
  const box = byId("size").value;
  const difficulty = kit.GRADES.find((grade) => grade === byId("difficulty").value);
  const clues = difficulty || rules.length ? undefined : CLUES[box];
  // The few givens of a variant gain little from symmetry, which can take many seconds to find.
  const symmetry = rules.length ? undefined : SYMMETRY;
  tell("");
  task.run(
    "Generating",
    "generate",
    { box, rules, difficulty, clues, symmetry },
    {
      onResult: (puzzle) => begin(new Game(puzzle)),
      onError: (cause) => tell("retreat", sentence(cause)),
    },
  );
};
byId("clear").onclick = () => {
  begin(Game.empty(byId("size").value));
  // The next key may be a space, which would press the button again.
  byId("board").focus();
};
byId("load").onclick = () => load(byId("text").value);
byId("text").oninput = (event) => {
  if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste") load(byId("text").value);
};
// The next paste then replaces the last one.
byId("text").onpaste = () => byId("text").select();
