// The page's one state. Controls update it, and whatever is shown or running follows it.

import { Game } from "./game.js";

export const VIEWS = /** @type {const} */ (["solve", "watch", "race"]);

/** @typedef {"givens" | "answers" | "notes" | "strike"} Mode What a digit changes. */
/** @typedef {Pick<State, "game" | "selected" | "mode">} Moment What undo comes back to. */
/**
 * @typedef {object} State
 * @property {(typeof VIEWS)[number]} view
 * @property {Game} game
 * @property {number} selected
 * @property {Mode} mode
 * @property {boolean} showsCandidates
 * @property {{ card: "hint" | "solution" } | null} help Each request for help is a new object.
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
  selected: 0,
  mode: "givens",
  showsCandidates: false,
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
const now = () => ({ game: state.game, selected: state.selected, mode: state.mode });

/** Help is for one game, and ends with it. @param {Partial<State> & { game: Game }} changes */
function changeGame(changes) {
  update({ ...changes, help: null, annotation: {} });
}

/**
 * Goes on to a game. That is a step to undo only if the game differs.
 * @param {Game} game
 * @param {Partial<State>} changes
 */
export function play(game, changes = {}) {
  if (game.equals(state.game)) update(changes);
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

/** Opens a card's help, which closes the other's. @param {"hint" | "solution" | null} card */
export const askHelp = (card) => update({ help: card && { card }, annotation: {} });
