// Runs one job at a time in a worker, and shows its progress once it has taken a while.

import { byId } from "./dom.js";

/** @typedef {typeof import("./worker.js").JOBS} Jobs */

const SHOW_AFTER_MS = 300;

/** @type {Promise<Worker> | null} */
let ready = null;
/** @type {Worker | null} */
let worker = null;
/** The job in hand. @type {{ name: string, end: () => void } | null} */
let running = null;

/**
 * Waits for the worker to load its module, since a message sent before then would be lost.
 * @returns {Promise<Worker>}
 */
function start() {
  const started = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker = started;
  return new Promise((resolve, reject) => {
    started.onmessage = () => resolve(started);
    started.onerror = () => {
      ready = null;
      reject(
        new Error("the solver did not load: it needs WebAssembly with SIMD, and a web server"),
      );
    };
  });
}

/** Stops the job in hand, if it is one of those named or none is. @param {...(keyof Jobs)} names */
export function cancel(...names) {
  if (!running || (names.length && !names.some((name) => name === running?.name))) return;
  // WebAssembly cannot be interrupted, so the worker is replaced.
  worker?.terminate();
  ready = null;
  running.end();
}

/**
 * Runs a job, after cancelling any other. It resolves to null if it is cancelled in its turn.
 * @template {keyof Jobs} Name
 * @param {string} label
 * @param {Name} name
 * @param {Parameters<Jobs[Name]>[0]} request
 * @param {(partial: Awaited<ReturnType<Jobs[Name]>>) => void} [onPartial]
 * @returns {Promise<Awaited<ReturnType<Jobs[Name]>> | null>}
 */
export function run(label, name, request, onPartial) {
  cancel();
  const started = performance.now();
  byId("busy-label").textContent = label;
  byId("progress").removeAttribute("value");
  const clock = setInterval(() => {
    byId("busy").hidden = false;
    byId("busy-time").textContent = `${((performance.now() - started) / 1000).toFixed(1)} s`;
  }, SHOW_AFTER_MS);

  return new Promise((resolve, reject) => {
    /** @param {Error} [error] */
    const end = (error, result = null) => {
      clearInterval(clock);
      byId("busy").hidden = true;
      running = null;
      return error ? reject(error) : resolve(result);
    };
    running = { name, end };
    (ready ??= start()).then((worker) => {
      if (running?.end !== end) return;
      worker.onmessage = ({ data }) => {
        if (running?.end !== end) return;
        if (!data.progress) return end(data.error && new Error(data.error), data.result);
        byId("busy-label").textContent = data.progress.label;
        if (data.progress.share) byId("progress").value = data.progress.share;
        onPartial?.(data.result);
      };
      worker.postMessage({ name, request });
    }, end);
  });
}

/** The cause of a failed job. @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

byId("cancel").onclick = () => cancel();
document.addEventListener("keydown", (event) => event.key === "Escape" && cancel());
