// A puzzle as the text that a setter edits: ISS items, one on a line, with comments after `#`.

import * as kit from "./sudoku-kit/index.js";
import { causeOf } from "./words.js";

/** The item with no name, which holds the givens. */
const GIVENS = /\.~[^.#\n]*\n?/g;

/** @param {string} puzzle */
export const ruleTextOf = (puzzle) =>
  kit.convert(puzzle, "iss").slice(1).replace(/^|\./g, "\n.").trim();

/** @param {string[]} lines @returns {kit.PuzzleRecord | { puzzle: null, cause: string }} */
function readLines(lines) {
  // As one line, they cannot be taken for several puzzles.
  const line = lines.map((it) => it.replace(/#.*|\s/g, "")).join("");
  if (!/^\.[A-Z~]/.test(line))
    return { puzzle: null, cause: "an item is a dot and a name, as in .Shape~9x9" };
  try {
    return kit.read(line, { format: "lines" })[0];
  } catch (error) {
    return { puzzle: null, cause: causeOf(error) };
  }
}

/**
 * The puzzle that a text states, or else its fault and the line of that, from 1.
 * @param {string} text
 * @returns {kit.PuzzleRecord | kit.UnreadableRecord}
 */
export function readRuleText(text) {
  const lines = text.split("\n");
  const whole = readLines(lines);
  if (whole.puzzle !== null) return whole;
  // The library names the item at fault. Its line is the first with which the text has that fault.
  let [sound, faulty] = [0, lines.length];
  while (faulty - sound > 1) {
    const middle = (sound + faulty) >> 1;
    if (readLines(lines.slice(0, middle)).cause === whole.cause) faulty = middle;
    else sound = middle;
  }
  return { ...whole, line: faulty };
}

/** A setter's own text with the givens of a puzzle, and all else as typed. @param {string} text @param {string} puzzle */
export function withGivensOf(text, puzzle) {
  const givens = ruleTextOf(puzzle).match(GIVENS) ?? [];
  const lines = text.split("\n").flatMap((line) => {
    const kept = line.replace(/^[^#]*/, (items) => items.replace(GIVENS, ""));
    return kept || !line ? [kept] : [];
  });
  return [lines.join("\n").trimEnd(), ...givens].join("\n");
}
