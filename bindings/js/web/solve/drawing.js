// The three drawings that lie with the cells: the rules behind them, and over them the small digits
// and what a hint adds.

import { byId, svg } from "../dom.js";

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

/** The width of a cell. Browsers lay out tiny fonts badly. */
const CELL = 100;

/** How many small digits lie across a cell. @param {number} side */
const acrossOf = (side) => Math.ceil(Math.sqrt(side));

/** @param {number} side @param {Spot} spot */
function centre(side, { cell, digit }) {
  const across = acrossOf(side);
  const x = digit ? (((digit - 1) % across) + 0.5) / across : 0.5;
  const y = digit ? (Math.floor((digit - 1) / across) + 0.5) / Math.ceil(side / across) : 0.5;
  const [row, column] = [Math.floor(cell / side), cell % side];
  return { x: CELL * (column + 0.05 + 0.9 * x), y: CELL * (row + 0.05 + 0.9 * y) };
}

/** @param {string} id @param {number} side @param {Element[]} parts */
function fill(id, side, parts) {
  byId(id).setAttribute("viewBox", `0 0 ${CELL * side} ${CELL * side}`);
  byId(id).setAttribute("font-size", `${(0.72 * CELL) / acrossOf(side)}`);
  byId(id).replaceChildren(...parts);
}

/** Thin lines between the cells, and a thick one round each of the library's boxes. @param {Game} game */
export function drawRules({ side, houses }) {
  /** The outlines of rectangular houses. @param {typeof houses} some */
  const outlines = (some) =>
    some.map(({ cells }) => {
      const [first, last] = [Math.min(...cells), Math.max(...cells)];
      const [left, right] = [first % side, (last % side) + 1].map((it) => CELL * it);
      const [top, bottom] = [first, last + side].map((it) => CELL * Math.floor(it / side));
      return `M${left} ${top}H${right}V${bottom}H${left}z`;
    });
  const boxes = houses.filter((house) => house.name.startsWith("box"));
  const paths = [outlines(houses).join(""), outlines(boxes).join("")];
  if (byId("rules").lastElementChild?.getAttribute("d") === paths[1]) return;
  fill("rules", side, [
    svg("path", { d: paths[0], class: "cell-lines" }),
    svg("path", { d: paths[1], class: "box-lines" }),
  ]);
}

/**
 * The notes and the candidates. A large grid has thousands, so a cell's are one element, which is
 * replaced only when they change.
 * @param {Game} game
 * @param {{ digits: number[], look: string }[]} marks
 */
export function drawMarks({ side, symbols }, marks) {
  const layer = byId("marks");
  if (layer.children.length !== marks.length)
    fill(
      "marks",
      side,
      marks.map(() => svg("text", {})),
    );
  const drawn = [...layer.children];
  for (const [cell, { digits, look }] of marks.entries()) {
    const key = `${digits} ${look} ${digits.length ? symbols : ""}`;
    if (drawn[cell].getAttribute("data-key") === key) continue;
    const places = digits.map((digit) => centre(side, { cell, digit }));
    const [x, y] = [places.map((it) => it.x).join(" "), places.map((it) => it.y).join(" ")];
    const text = digits.map((digit) => symbols[digit - 1]).join("");
    drawn[cell].replaceWith(svg("text", { x, y, class: look, "data-key": key }, text));
  }
}

/** The candidates that a hint names, and the links of its chains. @param {Game} game @param {Annotation} annotation */
export function drawAnnotation({ side, symbols }, { candidates = [], links = [] }) {
  const radius = (0.45 * CELL) / acrossOf(side);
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
  fill("drawing", side, parts);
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
