// Turns the names in a hint into what the grid shows of it.

import { state } from "../state.js";

/** @import { Annotation } from "./drawing.js" */
/** @import { Candidate, HintStep, Link } from "../sudoku-kit/index.js" */

/** @param {HintStep} step @returns {Annotation} */
export function drawMove(step) {
  const { technique = "", cells = [], place, remove = [], chains } = step;
  const pattern = cells.map(cellNamed);
  const {
    candidates = [],
    links = [],
    ...shading
  } = chains ? drawChains(chains) : { pattern, region: cellsIn(step) };
  if (!chains && technique.endsWith("chain")) {
    // These chains name only their cells, in order. An XY-chain changes its digit on the way.
    const digit = technique === "X-chain" ? remove[0].digit : 0;
    for (const [index, cell] of pattern.slice(1).entries()) {
      const isStrong = digit > 0 && index % 2 === 0;
      links.push({ from: { cell: pattern[index], digit }, to: { cell, digit }, isStrong });
    }
  }
  for (const it of remove) candidates.push({ ...spot(it), look: "remove" });
  if (place) candidates.push({ ...spot(place), look: "place" });
  return { candidates, links, ...shading };
}

/** @param {Link[][]} chains @returns {Annotation} */
export const drawChains = (chains) => ({
  candidates: chains.flat().map((link) => ({ ...spot(link), look: link.on ? "on" : "off" })),
  links: chains.flatMap((chain) =>
    chain.flatMap((link) =>
      link.from.map((index) => ({ from: spot(chain[index]), to: spot(link), isStrong: link.on })),
    ),
  ),
});

/** @param {Candidate} candidate */
export const spot = ({ cell, digit }) => ({ cell: cellNamed(cell), digit });

/** @param {string} name Such as `r1c6`. */
export function cellNamed(name) {
  const [row, column] = name.slice(1).split("c").map(Number);
  return (row - 1) * state.game.side + column - 1;
}

/** The cells of the clue, or of the houses and cells, that a step says to look at. @param {HintStep} step */
export function cellsIn({ where, clue }) {
  if (clue) return clue.map(cellNamed);
  const houses = state.game.houses.filter(({ name }) => new RegExp(`\\b${name}\\b`).test(where));
  const named = where.match(/r\d+c\d+/g) ?? [];
  return [...houses.flatMap((house) => house.cells), ...named.map(cellNamed)];
}
