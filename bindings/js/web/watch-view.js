// The view that replays solvers side by side, in the player of `sudoku watch --html`.

import { byId, chosen, element, sentence } from "./dom.js";
import { cancel, causeOf, run } from "./jobs.js";
import { mountPlayer } from "./player.js";
import { address, position, setAddress } from "./state.js";

const MAX_STEPS = 100_000;

let stopPlayer = () => {};

export function stopWatching() {
  cancel("solvers", "watch");
  stopPlayer();
}

/** Records the chosen solvers on the page's puzzle, and plays them. */
export async function watch() {
  stopWatching();
  byId("watch-note").textContent = "";
  try {
    if (!byId("watched").children.length && !(await listSolvers())) return;
    const solvers = chosen("watched");
    if (!solvers.length) throw new Error("choose a solver to watch");
    const { puzzle, reading } = position;
    const request = { puzzle, reading, solvers, maxSteps: MAX_STEPS };
    const recordings = await run("Recording", "watch", request);
    if (!recordings) return;
    stopPlayer = mountPlayer(byId("player"), { solvers: recordings, cap: MAX_STEPS, speed: 20 });
    if (position.marks) {
      byId("watch-note").textContent = "The solvers start without the puzzle's pencil marks.";
    }
  } catch (error) {
    byId("watch-note").textContent = sentence(causeOf(error));
  }
}

async function listSolvers() {
  const solvers = await run("Starting", "solvers", undefined);
  // As many as fit side by side.
  const usual = ["stepper", "dlx", "constraint"].slice(0, innerWidth < 1024 ? 2 : 3);
  const wanted = address().get("solvers")?.split("_") ?? usual;
  for (const { name, summary } of solvers?.filter((solver) => solver.traces) ?? []) {
    const box = element("input", { type: "checkbox", value: name, checked: wanted.includes(name) });
    byId("watched").append(element("label", { title: summary }, box, name));
  }
  return solvers;
}

byId("watched").onchange = () => {
  setAddress({ solvers: chosen("watched").join("_") });
  watch();
};
