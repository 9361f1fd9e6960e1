// Unpacks a WebAssembly module, and turns what its functions give into results and errors.

import { inflateSync } from "./inflate.js";

/** @import * as Api from "./index.js" */

/**
 * A module comes as a string, deflated and in base64. It then needs no `await`, no file and no URL,
 * each of which some bundler or worker gets wrong.
 * @param {string} packed
 */
export function unpackModule(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return inflateSync(bytes);
}

export class SudokuError extends Error {
  /** @override */
  name = "SudokuError";

  /**
   * @param {Api.ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * The module throws the string `code:message`, which this makes an error.
 * @template Result
 * @param {() => Result} job
 */
export function call(job) {
  try {
    return job();
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const code = /** @type {Api.ErrorCode | "option"} */ (thrown.split(":", 1)[0]);
    const message = thrown.slice(code.length + 1);
    throw code === "option" ? new RangeError(message) : new SudokuError(code, message);
  }
}

/** @param {() => string} job */
export const json = (job) => JSON.parse(call(job));
