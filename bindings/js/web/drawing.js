// What is drawn over the cells: the lines, the candidates, and the links of a chain.
// A cell is one unit wide.

import { byId, svg } from "./dom.js";

/** @import { Position } from "./position.js" */
/** @typedef {{ cell: number, digit: number }} Spot A candidate, or with digit 0 a whole cell. */
/**
 * What a hint or a solution adds to the grid.
 * @typedef {object} Annotation
 * @property {string[]} [solution] The text of each cell, which has two symbols where solutions differ.
 * @property {number[]} [mistakes]
 * @property {number[]} [region] The cells of the houses to look in.
 * @property {number[]} [pattern] The cells that a technique rests on.
 * @property {(Spot & { look: "place" | "remove" | "on" | "off" })[]} [candidates]
 *   Any list, even an empty one, shows all the candidates.
 * @property {{ from: Spot, to: Spot, isStrong: boolean }[]} [links]
 */

/** @param {Position} position @param {Annotation} annotation @param {boolean} showsCandidates */
export function draw(position, { solution, candidates, links = [] }, showsCandidates) {
  const { side, symbols } = position;
  const across = Math.ceil(Math.sqrt(side));
  const [down, radius] = [Math.ceil(side / across), 0.45 / across];
  /** @param {Spot} spot */
  const centre = ({ cell, digit }) => {
    const [row, column] = position.housesOf(cell);
    const x = digit ? (((digit - 1) % across) + 0.5) / across : 0.5;
    const y = digit ? (Math.floor((digit - 1) / across) + 0.5) / down : 0.5;
    return { x: column + 0.05 + 0.9 * x, y: row + 0.05 + 0.9 * y };
  };

  const parts = [...gridLines(position)];
  for (const { from, to, isStrong } of links) {
    parts.push(...arrow(centre(from), centre(to), radius, isStrong));
  }
  const looks = new Map(candidates?.map((it) => [`${it.cell} ${it.digit}`, it.look]));
  const shown = !solution && (showsCandidates || candidates) ? position.givens.keys() : [];
  for (const cell of shown) {
    for (const digit of position.candidates(cell)) {
      const [look, { x, y }] = [looks.get(`${cell} ${digit}`), centre({ cell, digit })];
      if (look) parts.push(svg("circle", { cx: x, cy: y, r: radius, class: look }));
      // Browsers lay out tiny fonts badly, so the text is set at 100 times the size and scaled.
      const transform = `translate(${x} ${y}) scale(0.01)`;
      const text = { transform, "font-size": 72 / across, class: look ? "marked" : "" };
      parts.push(svg("text", text, symbols[digit - 1]));
      if (look !== "remove") continue;
      const reach = radius * 0.95;
      const d = `M${x - reach} ${y + reach}L${x + reach} ${y - reach}`;
      parts.push(svg("path", { d, class: "strike" }));
    }
  }
  byId("drawing").setAttribute("viewBox", `0 0 ${side} ${side}`);
  byId("drawing").replaceChildren(...parts);
}

/** @param {Position} position */
function gridLines({ side, boxRows, boxColumns }) {
  /** @param {number} rows @param {number} columns */
  const every = (rows, columns) => {
    let path = "";
    for (let y = rows; y < side; y += rows) path += `M0 ${y}H${side}`;
    for (let x = columns; x < side; x += columns) path += `M${x} 0V${side}`;
    return path;
  };
  return [
    svg("path", { d: every(1, 1), class: "cell-lines" }),
    svg("path", { d: every(boxRows, boxColumns), class: "box-lines" }),
  ];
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
  const bend = (length < 1 ? 2.2 * radius : Math.min(0.12 * length, 0.45)) / length;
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
