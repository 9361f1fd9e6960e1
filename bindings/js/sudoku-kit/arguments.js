// Checks what a caller passes, and puts it in the forms that the WebAssembly module takes.

/** @typedef {[type: string, expected: string, isInRange?: (value: never) => boolean]} Rule */

/** @type {(least: number, most?: number) => Rule} */
const whole = (least, most = Number.MAX_SAFE_INTEGER) => [
  "number",
  `a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : " up"}`,
  (value) => Number.isInteger(value) && value >= least && value <= most,
];
/** @type {Rule} */
const TEXT = ["string", "a string"];
/** @type {Rule} */
const FLAG = ["boolean", "true or false"];
/** The most items that one call returns, so that they fit in WebAssembly's memory. */
const MOST = 1_000_000;

/** @satisfies {Record<string, Rule>} */
export const CHECKS = {
  box: TEXT,
  symbols: TEXT,
  column: TEXT,
  format: TEXT,
  solver: TEXT,
  stage: TEXT,
  symmetry: TEXT,
  solutions: TEXT,
  pattern: TEXT,
  rules: [
    "object",
    "a list of names",
    (/** @type {unknown} */ value) =>
      Array.isArray(value) && value.every((it) => typeof it === "string"),
  ],
  size: whole(4, 25),
  ignoreDrawings: FLAG,
  all: FLAG,
  se: FLAG,
  packed: FLAG,
  hardest: FLAG,
  distinct: FLAG,
  count: whole(0, MOST),
  maxSteps: whole(1, MOST),
  maxRecords: whole(1),
  maxSolutions: whole(1, MOST),
  cell: whole(0, 25),
  clues: whole(0, 625),
  holes: whole(0, 625),
  effort: whole(1),
  start: whole(0),
  limit: [
    "number",
    "a whole number from 1 up, or Infinity",
    (/** @type {number} */ value) => value >= 1 && value === Math.floor(value),
  ],
  timeout: ["number", "milliseconds above zero", (/** @type {number} */ value) => value > 0],
};

/** @param {unknown} value */
function nameOf(value) {
  if (typeof value === "object") return value === null ? "null" : "an object";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 40)) : String(value);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {Rule} rule
 */
export function checkValue(name, value, [type, expected, isInRange]) {
  if (typeof value === type && (isInRange?.(/** @type {never} */ (value)) ?? true)) return;
  const Kind = typeof value === type ? RangeError : TypeError;
  throw new Kind(`${name}: found ${nameOf(value)}, expected ${expected}`);
}

/**
 * The options, if they are all among those named and follow their rules.
 * @template {object} Options
 * @param {Options} options
 * @param {readonly string[]} names A name without a rule is left for the caller to check.
 * @param {Record<string, Rule | undefined>} rules
 */
export function checked(options, names, rules = CHECKS) {
  checkValue("options", options, ["object", "an object", (value) => value !== null]);
  for (const [name, value] of Object.entries(options)) {
    if (!names.includes(name)) {
      throw new TypeError(`unknown option ${name}; the known ones are ${names.join(", ")}`);
    }
    const rule = rules[name];
    if (rule && value !== undefined) checkValue(name, value, rule);
  }
  return options;
}

/**
 * A seed has 64 bits. A fresh one has 32, so that it is easy to type and survives JSON.
 * @param {import("./index.js").Seed} seed
 */
export function checkedSeed(seed = Math.floor(Math.random() * 2 ** 32)) {
  if (typeof seed === "string") return seed;
  const expected = "a whole number from 0 up, a bigint of 64 bits, or a string";
  const fits = () => seed >= 0 && (Number.isSafeInteger(seed) || (isBig && seed < 2n ** 64n));
  const isBig = typeof seed === "bigint";
  checkValue("seed", seed, [isBig ? "bigint" : "number", expected, fits]);
  return seed;
}

/**
 * A string of digits is its number, as it is on the command line. Any other is hashed with FNV-1a.
 * @param {import("./index.js").Seed} seed
 */
export function seedBits(seed) {
  const text = String(seed);
  if (/^\d{1,20}$/.test(text) && BigInt(text) < 2n ** 64n) return BigInt(text);
  const bytes = new TextEncoder().encode(text);
  const mix = (/** @type {bigint} */ hash, /** @type {number} */ byte) =>
    BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return bytes.reduce(mix, 0xcbf29ce484222325n);
}

/**
 * A puzzle as text. An array becomes JSON, which is one of the formats that the reader takes.
 * @param {unknown} puzzle
 * @returns {string}
 */
export function textOf(puzzle) {
  if (typeof puzzle === "string") return puzzle;
  if (!Array.isArray(puzzle) && !ArrayBuffer.isView(puzzle)) {
    throw new TypeError(`puzzle: found ${nameOf(puzzle)}, expected a string or an array`);
  }
  return JSON.stringify(puzzle, (_, value) => {
    if (ArrayBuffer.isView(value)) return Array.from(/** @type {Uint8Array} */ (value));
    // JSON would write these as null, which stands for a blank.
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new RangeError(`puzzle: found ${value}, expected a digit, or 0 or null for a blank`);
    }
    return typeof value === "bigint" ? Number(value) : value;
  });
}

/**
 * The puzzles of a batch. A lone string is refused, since it would pass for a list of characters.
 * @template Item
 * @param {Iterable<Item>} puzzles
 */
export function listOf(puzzles) {
  if (typeof puzzles !== "object" || !puzzles?.[Symbol.iterator]) {
    throw new TypeError(`puzzles: found ${nameOf(puzzles)}, expected a list; read() splits text`);
  }
  return Array.from(puzzles);
}

/**
 * @param {string} name
 * @param {readonly (readonly [cell: number, digit: number])[]} candidates
 */
function packCandidates(name, candidates) {
  const numbers = candidates.flatMap(([cell, digit]) => {
    checkValue(`a cell of ${name}`, cell, whole(0, 624));
    checkValue(`a digit of ${name}`, digit, whole(1, 25));
    return [cell, digit];
  });
  return Uint16Array.from(numbers);
}

/** @param {readonly (readonly [cell: number, digit: number])[]} struck */
export const packStruck = (struck) => packCandidates("struck", struck);

/** @param {import("./index.js").Notes} notes */
export function packNotes(notes) {
  checkValue("notes", notes, ["object", "the digits by cell", (value) => value !== null]);
  const entries = notes instanceof Map ? [...notes] : Object.entries(notes);
  /** @type {[number, number][]} */
  const candidates = [];
  for (const [cell, digits] of entries) {
    checkValue(`notes[${cell}]`, digits ?? [], ["object", "a list", (it) => Symbol.iterator in it]);
    for (const digit of digits ?? []) candidates.push([Number(cell), digit]);
  }
  return packCandidates("notes", candidates);
}
