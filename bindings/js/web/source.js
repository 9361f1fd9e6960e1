// The card that brings a new puzzle: generated, empty, pasted or from a file.

import { byId, choose, element, sentence } from "./dom.js";
import { causeOf, run } from "./jobs.js";
import { Position } from "./position.js";
import { setAddress, setPosition } from "./state.js";

/** @import { PuzzleRecord, ReadOptions, UnreadableRecord } from "./sudoku-kit/index.js" */

/** Large grids take long to make minimal, so they keep this many clues. @type {Record<string, number>} */
const CLUES = { "5x5": 320 };

/** @param {string} look @param {...(string | Node)} parts */
function tell(look, ...parts) {
  byId("source-note").className = `note ${look}`;
  byId("source-note").replaceChildren(...parts);
  if (look) byId("source-note").scrollIntoView({ block: "nearest" });
}

/** @param {Position} position @param {"givens" | "answers"} mode */
function begin(position, mode) {
  choose("modes", mode);
  setAddress({ mode: mode.replace("answers", "") });
  setPosition(position);
  byId("board").scrollIntoView({ block: "nearest" });
}

/** @param {(PuzzleRecord | UnreadableRecord)[]} records */
function firstOf([record]) {
  if (record.puzzle === null) throw new Error(`line ${record.line}: ${record.cause}`);
  if (record.variant) throw new Error(`line ${record.line}: this page takes no variant rules`);
  return record;
}

/** @param {import("./sudoku-kit/index.js").GenerateOptions} options */
export async function generate(
  options,
  adopt = (/** @type {Position} */ it) => begin(it, "answers"),
) {
  tell("");
  try {
    const records = await run("Generating", "generate", options);
    if (records) adopt(Position.from(firstOf(records)));
  } catch (error) {
    tell("retreat", sentence(causeOf(error)));
  }
}

/**
 * Reads a puzzle in any format.
 * @param {string | Blob} source
 * @param {ReadOptions} reading
 * @param {(position: Position) => void} [adopt] By default it becomes the page's puzzle.
 */
export async function load(source, reading = {}, adopt) {
  /** The library's advice, such as `{ box: "3x2" }`, becomes a button that follows it. @param {string} cause */
  const complain = (cause) => {
    const parts = sentence(cause).split(/pass (?=\{)|\{ ((?:box|symbols): "[\w-]+") \}/);
    const retry = (/** @type {string} */ advice) => {
      const [name, value] = advice.replaceAll('"', "").split(": ");
      const onclick = () => load(source, { ...reading, [name]: value }, adopt);
      return element("button", { type: "button", onclick }, `use ${name} ${value}`);
    };
    tell(
      "retreat",
      ...parts.map((part, index) => (index % 2 && part ? retry(part) : (part ?? ""))),
    );
  };
  try {
    const records = await run("Reading", "read", { source, reading });
    if (!records) return;
    const record = firstOf(records);
    if (adopt) adopt(Position.from(record));
    else begin(Position.from(record), record.cause ? "givens" : "answers");
    if (record.cause && !adopt) complain(record.cause);
    else tell("", records.length > 1 ? "This is the first of several. Race takes them all." : "");
  } catch (error) {
    complain(causeOf(error));
  }
}

byId("generate").onclick = () => {
  const box = byId("size").value;
  const difficulty = /** @type {"easy" | ""} */ (byId("difficulty").value) || undefined;
  generate({ box, difficulty, symmetry: "rotate180", clues: difficulty ? undefined : CLUES[box] });
};
byId("clear").onclick = () => {
  tell("");
  begin(new Position(byId("size").value), "givens");
  byId("board").focus();
};
byId("load").onclick = () => load(byId("text").value);
byId("text").oninput = (event) => {
  if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste") load(byId("text").value);
};
// The next paste then replaces the last one.
byId("text").onpaste = () => byId("text").select();
