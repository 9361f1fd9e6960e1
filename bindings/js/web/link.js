// The state as the part of an address after its `#`, which a browser sends to no server.

import { Game, firstOf, readStart } from "./game.js";
import { VIEWS, follow, state } from "./state.js";

/** @import { Mark } from "./game.js" */
/** @import { State } from "./state.js" */

/** Safari refuses more than 100 changes of the address in 30 seconds. */
const PAUSE_MS = 350;

/** @param {Mark[]} marks */
const writeMarks = (marks) => marks.map((mark) => mark.join("-")).join("_");
/** @returns {Mark[]} */
const readMarks = (text = "") =>
  Array.from(text.matchAll(/(\d+)-(\d+)/g), ([, cell, digit]) => [Number(cell), Number(digit)]);

/** @param {State} state */
export function addressOf({ game, view, showsCandidates, seeksTrueCandidates, solvers, corpus }) {
  const answers = game.entries.map((digit) => game.symbols[digit - 1] ?? ".").join("");
  const settings = Object.entries({
    puzzle: game.puzzle,
    answers: game.entries.some(Boolean) ? answers : "",
    notes: writeMarks(game.notes),
    struck: writeMarks(game.struck),
    remark: game.remark,
    candidates: showsCandidates ? "on" : "",
    true: seeksTrueCandidates ? "on" : "",
    view: view === "solve" ? "" : view,
    solvers: solvers?.join("_") ?? "",
    corpus: view === "race" && typeof corpus === "string" ? corpus : "",
  });
  // A variant's text is full of tildes, which need no escape.
  return `#${new URLSearchParams(settings.filter(([, value]) => value))}`.replaceAll("%7E", "~");
}

/** The part from the `#` on, if the text is a link to a copy of this page. @param {string} text */
export const addressIn = (text) => /^\s*https?:[^\s#]*(#(?:\S*&)?puzzle=\S+)\s*$/.exec(text)?.[1];

/**
 * The game that an address holds, if any, and its other settings. It throws if the puzzle is none.
 * @param {string} address
 * @returns {{ game?: Game, settings: Partial<State> }}
 */
export function readAddress(address) {
  /** @type {Record<string, string | undefined>} */
  const given = Object.fromEntries(new URLSearchParams(address.slice(1)));
  const settings = {
    view: VIEWS.find((it) => it === given.view) ?? "solve",
    showsCandidates: "candidates" in given,
    seeksTrueCandidates: "true" in given,
    solvers: given.solvers?.split("_") ?? null,
    corpus: given.corpus ?? state.corpus,
  };
  const { puzzle, box, symbols, answers } = given;
  if (!puzzle) return { settings };
  const set = Game.from(firstOf(readStart(puzzle, { box, symbols })));
  const entries = answers ? Array.from(answers, (it) => set.symbols.indexOf(it) + 1) : set.entries;
  const struck = [...set.struck, ...readMarks(given.struck)];
  const remark = given.remark ?? set.remark;
  return { game: set.with({ entries, notes: readMarks(given.notes), struck, remark }), settings };
}

/** Keeps the address up to date. The mode and the draft lie beside it, so only a reload keeps them. */
export function keepAddress() {
  let [timer, written] = [0, -PAUSE_MS];
  const write = () => {
    written = performance.now();
    history.replaceState({ mode: state.mode, draft: state.draft }, "", addressOf(state));
  };
  follow(
    [
      "game",
      "draft",
      "view",
      "showsCandidates",
      "seeksTrueCandidates",
      "solvers",
      "corpus",
      "mode",
    ],
    () => {
      clearTimeout(timer);
      timer = window.setTimeout(write, written + PAUSE_MS - performance.now());
    },
  );
}
