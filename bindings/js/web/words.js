// Numbers, times and messages as a person reads them.

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/** A library's message as a sentence. @param {string} text */
export const sentence = (text) =>
  (/^r\d+c/.test(text) ? text : text[0].toUpperCase() + text.slice(1)).replace(/\.?$/, ".");

/** Every count is shown through this, with commas between its thousands. @param {number} count */
export const grouped = (count) => count.toLocaleString("en");

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A time with three significant digits. @param {number} milliseconds */
export function duration(milliseconds) {
  const rounded = Number(milliseconds.toPrecision(3));
  const [scale, unit] = rounded < 1 ? [1e3, "µs"] : rounded < 1e3 ? [1, "ms"] : [1e-3, "s"];
  return `${Number((rounded * scale).toPrecision(3))} ${unit}`;
}
