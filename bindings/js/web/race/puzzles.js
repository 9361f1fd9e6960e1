// Chooses the puzzles of a race, and accounts for the records that it leaves out.

/** @import * as Kit from "../sudoku-kit/index.js" */
/** @typedef {{ reason: string, count: number, line: number, cause: string | null }} LeftOut The line and the cause are those of the first. */

export const MAX_RECORDS = 10_000;

/** Such as `6×6`, with its boxes. @param {Kit.PuzzleRecord} record */
function sizeOf({ box, symbols: { length: side } }) {
  const [rows, columns] = box.split("x");
  return `${side}×${side}${rows === columns ? "" : ` with ${rows}×${columns} boxes`}`;
}

/** Why no race takes a record. @param {Kit.PuzzleRecord} record */
const flawOf = ({ cause, variant, marks }) =>
  (cause && "with givens that clash") ||
  (variant && "with variant rules") ||
  (marks && "with pencil marks");

/**
 * The plain puzzles of the commonest size. It throws if there are none.
 * @param {Pick<typeof Kit, "read">} kit
 * @param {string | ArrayBuffer} source
 */
export function choosePuzzles(kit, source) {
  const read = kit.read(source, { maxRecords: MAX_RECORDS + 1 });
  /** @type {Map<string, typeof read>} */
  const groups = new Map();
  for (const record of read.slice(0, MAX_RECORDS)) {
    const reason =
      record.puzzle === null ? "unreadable" : flawOf(record) || `of size ${sizeOf(record)}`;
    if (!groups.has(reason)) groups.set(reason, []);
    groups.get(reason)?.push(record);
  }
  const plain = [...groups.values()]
    .map((records) => records.filter((it) => it.puzzle !== null).filter((it) => !flawOf(it)))
    .reduce((most, records) => (records.length > most.length ? records : most), []);
  if (!plain.length) {
    const cause = read[0].cause ?? "a race takes no pencil marks or variant rules";
    throw new Error(`line ${read[0].line}: ${cause}`);
  }
  /** @type {LeftOut[]} */
  const leftOut = [...groups]
    .filter(([, records]) => records[0] !== plain[0])
    .map(([reason, { 0: first, length }]) => ({
      reason,
      count: length,
      line: first.line,
      cause: first.cause,
    }));
  return {
    puzzles: plain.map((it) => it.cells),
    box: plain[0].box,
    side: plain[0].symbols.length,
    size: sizeOf(plain[0]),
    leftOut,
    isCut: read.length > MAX_RECORDS,
  };
}
