// Runs long work in workers, and shows its progress once it has taken a while.

import { byId, element } from "./dom.js";
import { state } from "./state.js";

/** @typedef {typeof import("./worker.js").JOBS} Jobs */
/**
 * @template Result
 * @typedef {object} Handlers
 * @property {(result: Result) => void} onResult
 * @property {(cause: string) => void} onError
 * @property {(partial: Result) => void} [onPartial]
 * @property {() => void} [onCancel] The user cancelled it.
 */

const SHOW_AFTER_MS = 300;

/** A worker that has finished its job, and waits for the next. @type {Worker | undefined} */
let spare;

/** One job at a time for one part of the page. No task stops another's. */
export class Task {
  /** Stops the job in hand. None of its handlers is called after that. */
  stop = () => {};

  /** @param {import("./state.js").State["view"]} view Where Escape cancels it. */
  constructor(view) {
    this.view = view;
  }

  /**
   * Runs a job in place of the one in hand.
   * @template {keyof Jobs} Name
   * @param {string} label
   * @param {Name} name
   * @param {Parameters<Jobs[Name]>[0]} request
   * @param {Handlers<Awaited<ReturnType<Jobs[Name]>>>} handlers
   */
  run(label, name, request, { onResult, onError, onPartial, onCancel }) {
    this.stop();
    const worker = spare ?? new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    spare = undefined;
    const cancel = () => {
      this.stop();
      onCancel?.();
    };
    const progress = showProgress(label, this.view, cancel);
    // WebAssembly cannot be interrupted, so only a worker that has finished is used again.
    const end = (isIdle = false) => {
      this.stop = () => {};
      progress.remove();
      worker.onmessage = worker.onerror = null;
      if (isIdle && !spare) spare = worker;
      else worker.terminate();
    };
    this.stop = () => end();
    worker.onerror = () => {
      end();
      onError("the solver did not load");
    };
    worker.onmessage = ({ data }) => {
      if (data.progress) {
        progress.set(data.progress);
        return onPartial?.(data.result);
      }
      end(true);
      return "error" in data ? onError(data.error) : onResult(data.result);
    };
    worker.postMessage({ name, request });
  }
}

/** @param {string} text @param {string} view @param {() => void} cancel */
function showProgress(text, view, cancel) {
  const started = performance.now();
  const label = element("span", { role: "status" }, text);
  const time = element("span", { className: "note" });
  const button = element("button", { type: "button", onclick: cancel }, "Cancel");
  const bar = element("progress", { ariaLabel: text });
  const card = element("div", { className: "card", hidden: true }, label, time, button, bar);
  byId("busy").append(card);
  const clock = setInterval(() => {
    card.hidden = false;
    time.textContent = `${((performance.now() - started) / 1000).toFixed(1)} s`;
  }, SHOW_AFTER_MS);
  /** @param {KeyboardEvent} event */
  const press = (event) => event.key === "Escape" && state.view === view && cancel();
  addEventListener("keydown", press);
  return {
    /** @param {{ label: string, share?: number }} progress */
    set(progress) {
      label.textContent = progress.label;
      if (progress.share) bar.value = progress.share;
    },
    remove() {
      clearInterval(clock);
      removeEventListener("keydown", press);
      card.remove();
    },
  };
}
