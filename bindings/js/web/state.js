// The page's one state. Controls update it, and whatever is shown or running follows it.

import { Game } from "./game.js";

export const VIEWS = /** @type {const} */ (["solve", "watch", "race"]);

/** @typedef {"givens" | "answers" | "notes" | "strike"} Mode What a digit changes. */
/** @typedef {Pick<State, "game" | "draft" | "selected" | "mode">} Moment What undo comes back to. */
/**
 * @typedef {object} State
 * @property {(typeof VIEWS)[number]} view
 * @property {Game} game
 * @property {string | null} draft The rule text as the setter typed it, which may have a fault.
 * @property {number} selected
 * @property {Mode} mode
 * @property {boolean} showsCandidates
 * @property {boolean} seeksTrueCandidates
 * @property {number[][] | null} trueCandidates Those of the game's puzzle, once they are found.
 * @property {{ card: "hint" | "solution" | "count" } | null} help Each request for help is a new object.
 * @property {import("./solve/drawing.js").Annotation} annotation What the help adds to the grid.
 * @property {Moment[]} earlier
 * @property {Moment[]} later
 * @property {string[] | null} solvers Those to watch, once the user has chosen.
 * @property {string | File} corpus What to race on: a built-in corpus or a file.
 */

/** @type {Readonly<State>} */
export let state = {
  view: "solve",
  game: Game.empty("3x3"),
  draft: null,
  selected: 0,
  mode: "givens",
  showsCandidates: false,
  seeksTrueCandidates: false,
  trueCandidates: null,
  help: null,
  annotation: {},
  earlier: [],
  later: [],
  solvers: null,
  corpus: "minimal",
};

/** @type {(() => void)[]} */
const followers = [];

/** @param {Partial<State>} changes */
export function update(changes) {
  state = { ...state, ...changes };
  followers.forEach((follower) => follower());
}

/**
 * Calls `start` now, and again whenever one of these parts of the state changes. If it returns a
 * function, that is called once before the next start, to end what it began.
 * @template {keyof State} Key
 * @param {Key[]} keys
 * @param {(state: Pick<State, Key>) => (() => void) | void} start
 */
export function follow(keys, start) {
  let seen = state;
  let end = start(state);
  followers.push(() => {
    if (keys.every((key) => state[key] === seen[key])) return;
    seen = state;
    if (end) end();
    end = start(state);
  });
}

/** @returns {Moment} */
function now() {
  const { game, draft, selected, mode } = state;
  return { game, draft, selected, mode };
}

/** Help is for one game, and ends with it. @param {Partial<State> & { game: Game }} changes */
function changeGame(changes) {
  // The grid follows before the search does, and they may be of another size.
  const trueCandidates = changes.game.puzzle === state.game.puzzle ? state.trueCandidates : null;
  update({ ...changes, trueCandidates, help: null, annotation: {} });
}

/**
 * Goes on to a game. That is a step to undo only if the game differs, or a setter's text goes.
 * @param {Game} game
 * @param {Partial<State>} changes
 */
export function play(game, changes = {}) {
  const dropsDraft = changes.draft === null && state.draft !== null;
  if (game.equals(state.game) && !dropsDraft) update(changes);
  else changeGame({ ...changes, game, earlier: [...state.earlier, now()], later: [] });
}

/** @param {"earlier" | "later"} from @param {"earlier" | "later"} to */
function travel(from, to) {
  const moment = state[from].at(-1);
  if (!moment) return;
  // A step that only struck candidates out can be seen only among them.
  const showsCandidates = state.showsCandidates || moment.game.differsOnlyInStruck(state.game);
  const history = { [from]: state[from].slice(0, -1), [to]: [...state[to], now()] };
  changeGame({ ...moment, ...history, showsCandidates });
}

export const undo = () => travel("earlier", "later");
export const redo = () => travel("later", "earlier");

/** Opens one kind of help, which closes any other. @param {"hint" | "solution" | "count" | null} card */
export const askHelp = (card) => update({ help: card && { card }, annotation: {} });
