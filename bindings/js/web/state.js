// The page's one position, its history, and the address that holds it with the other settings.

import { Position } from "./position.js";

/** @type {(() => void)[]} */
const listeners = [];
/** @type {Position[]} */
const earlier = [];

export let position = new Position("3x3");

/** @param {() => void} listener */
export const onChange = (listener) => void listeners.push(listener);
export const canUndo = () => earlier.length > 0;

/** @param {Position} next */
export function setPosition(next, isUndoable = true) {
  if (next === position) return;
  if (isUndoable) earlier.push(position);
  position = next;
  const { box = "", symbols = "" } = next.reading;
  setAddress({
    puzzle: next.puzzle,
    box,
    symbols,
    answers: next.answers.some(Boolean) ? next.line(next.answers) : "",
    struck: next.struck.map((candidate) => candidate.join("-")).join("_"),
  });
  listeners.forEach((listener) => listener());
}

export function undo() {
  setPosition(earlier.pop() ?? position, false);
}

/** The settings after the `#`, which a browser sends to no server. */
export const address = () => new URLSearchParams(location.hash.slice(1));

/** An empty value is left out. @param {Record<string, string>} settings */
export function setAddress(settings) {
  const all = Object.entries({ ...Object.fromEntries(address()), ...settings });
  history.replaceState(null, "", `#${new URLSearchParams(all.filter(([, value]) => value))}`);
}

/**
 * A puzzle with the player's work that an address holds. What does not fit it is dropped.
 * @param {Position} puzzle
 * @param {URLSearchParams} settings
 */
export function withWork(puzzle, settings) {
  const line = settings.get("answers");
  const answers = line ? puzzle.digits(line) : puzzle.answers;
  const struck = [...(settings.get("struck") ?? "").matchAll(/(\d+)-(\d+)/g)]
    .map(([, cell, digit]) => /** @type {[number, number]} */ ([Number(cell), Number(digit)]))
    .filter(([cell, digit]) => cell < answers.length && digit >= 1 && digit <= puzzle.side);
  return puzzle.with({
    answers: answers.map((digit, cell) => (puzzle.givens[cell] ? 0 : digit)),
    struck: [...puzzle.struck, ...struck],
  });
}
