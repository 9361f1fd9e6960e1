// The layers that lie with the cells: the library's drawing behind them, and over them the small
// digits and what a hint adds.

import { byId, element, svg } from "../dom.js";
import { draw } from "../sudoku-kit/index.js";

/** @import { Game } from "../game.js" */
/** @typedef {{ cell: number, digit: number }} Spot A candidate, or with digit 0 a whole cell. */
/**
 * What a hint or a solution adds to the grid.
 * @typedef {object} Annotation
 * @property {number[][]} [solution] The digit of each cell, or two where solutions differ.
 * @property {number[]} [mistakes]
 * @property {number[]} [region] The cells of the houses to look in.
 * @property {number[]} [pattern] The cells that a technique rests on.
 * @property {(Spot & { look: "place" | "remove" | "on" | "off" })[]} [candidates]
 *   Any list, even an empty one, shows all the candidates.
 * @property {{ from: Spot, to: Spot, isStrong: boolean }[]} [links]
 */

/** The width of a cell, as in the library's drawing. */
const CELL = 100;

/** The part of a cell that small digits have. They keep clear of dots, and of the totals of cages. */
const ROOMS = {
  classic: { left: 0.05, top: 0.05, width: 0.9, height: 0.9 },
  variant: { left: 0.11, top: 0.11, width: 0.78, height: 0.78 },
  caged: { left: 0.14, top: 0.26, width: 0.72, height: 0.64 },
};
let room = ROOMS.classic;
let drawnPuzzle = "";

/** How many small digits lie across a cell. @param {number} side */
const acrossOf = (side) => Math.ceil(Math.sqrt(side));
/** The height that each has. @param {number} side */
const pitchOf = (side) => (CELL * room.height) / acrossOf(side);

/** @param {number} side @param {Spot} spot */
function centre(side, { cell, digit }) {
  const across = acrossOf(side);
  const x = digit ? (((digit - 1) % across) + 0.5) / across : 0.5;
  const y = digit ? (Math.floor((digit - 1) / across) + 0.5) / Math.ceil(side / across) : 0.5;
  const [row, column] = [Math.floor(cell / side), cell % side];
  return {
    x: CELL * (column + room.left + room.width * x),
    y: CELL * (row + room.top + room.height * y),
  };
}

/**
 * Shows the library's drawing, whose digits the cells take over, and its sentences.
 * @param {Game} game
 */
export function drawPuzzle({ puzzle, side, isVariant }) {
  if (puzzle === drawnPuzzle) return;
  drawnPuzzle = puzzle;
  const { svg: markup, sentences } = draw(puzzle);
  const picture = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  byId("rules").replaceChildren(...picture.children);
  byId("sentences").replaceChildren(...sentences.map((it) => element("li", {}, it)));

  // Clues outside the grid need a margin.
  const [x, y, width, height] = `${picture.getAttribute("viewBox")}`.split(" ").map(Number);
  const size = CELL * side;
  const margins = { left: -x, top: -y, right: x + width - size, bottom: y + height - size };
  for (const [edge, length] of Object.entries(margins))
    byId("table").style.setProperty(`--${edge}`, `${length / CELL}`);
  byId("table").classList.toggle("variant", isVariant);
  room = ROOMS[byId("rules").querySelector(".total") ? "caged" : isVariant ? "variant" : "classic"];
  const scale = {
    viewBox: `0 0 ${size} ${size}`,
    "font-size": `${pitchOf(side) * (isVariant ? 0.88 : 0.8)}`,
  };
  // Even a write of the same value has every small digit laid out and painted again.
  for (const layer of ["rules", "marks", "drawing"].map(byId)) {
    for (const [name, value] of Object.entries(scale))
      if (layer.getAttribute(name) !== value) layer.setAttribute(name, value);
  }
}

/** Whether the puzzle itself lists the candidates of some cell. */
export const listsCandidates = () => byId("rules").querySelector(".marks") !== null;

/**
 * The notes and the candidates. A large grid has thousands, so a cell's are one element, which is
 * replaced only when they change.
 * @param {Game} game
 * @param {{ digits: number[], look: string }[]} marks
 */
export function drawMarks({ side, symbols }, marks) {
  const layer = byId("marks");
  if (layer.children.length !== marks.length)
    layer.replaceChildren(...marks.map(() => svg("text", {})));
  const drawn = [...layer.children];
  for (const [cell, { digits, look }] of marks.entries()) {
    const key = `${digits} ${look} ${digits.length ? symbols + room.top : ""}`;
    if (drawn[cell].getAttribute("data-key") === key) continue;
    const places = digits.map((digit) => centre(side, { cell, digit }));
    const [x, y] = [places.map((it) => it.x).join(" "), places.map((it) => it.y).join(" ")];
    const text = digits.map((digit) => symbols[digit - 1]).join("");
    drawn[cell].replaceWith(svg("text", { x, y, class: look, "data-key": key }, text));
  }
}

/** The candidates that a hint names, and the links of its chains. @param {Game} game @param {Annotation} annotation */
export function drawAnnotation({ side, symbols }, { candidates = [], links = [] }) {
  const radius = pitchOf(side) / 2;
  const parts = links.flatMap(({ from, to, isStrong }) =>
    arrow(centre(side, from), centre(side, to), radius, isStrong),
  );
  // A candidate that is named twice has its last look.
  for (const spot of new Map(candidates.map((it) => [`${it.cell} ${it.digit}`, it])).values()) {
    const { x, y } = centre(side, spot);
    parts.push(svg("circle", { cx: x, cy: y, r: radius, class: spot.look }));
    parts.push(svg("text", { x, y }, symbols[spot.digit - 1]));
    if (spot.look !== "remove") continue;
    const reach = radius * 0.95;
    const d = `M${x - reach} ${y + reach}L${x + reach} ${y - reach}`;
    parts.push(svg("path", { d, class: "strike" }));
  }
  byId("drawing").replaceChildren(...parts);
}

/**
 * An arrow between two circles. It bends, so that it does not run over the candidates in its row.
 * @param {{ x: number, y: number }} from
 * @param {{ x: number, y: number }} to
 * @param {number} radius
 * @param {boolean} isStrong
 */
function arrow(from, to, radius, isStrong) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  if (length === 0) return [];
  const bend = (length < CELL ? 2.2 * radius : Math.min(0.12 * length, 0.45 * CELL)) / length;
  const control = { x: from.x + dx / 2 + dy * bend, y: from.y + dy / 2 - dx * bend };
  /** The point so far from an end towards the bend, and so far aside. @param {typeof from} end @param {number} along */
  const near = (end, along, aside = 0) => {
    const angle = Math.atan2(control.y - end.y, control.x - end.x);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return `${end.x + along * cos - aside * sin} ${end.y + along * sin + aside * cos}`;
  };
  const [back, half] = [1.9 * radius, 0.42 * radius];
  const curve = `M${near(from, radius)}Q${control.x} ${control.y} ${near(to, 1.5 * radius)}`;
  const head = `M${near(to, radius)}L${near(to, back, half)}L${near(to, back, -half)}z`;
  return [
    svg("path", { d: curve, class: isStrong ? "link" : "link weak" }),
    svg("path", { d: head, class: "arrowhead" }),
  ];
}
