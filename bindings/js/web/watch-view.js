// The view that replays solvers side by side, in the player of `sudoku watch --html`.

import { byId, chosen, element } from "./dom.js";
import { mountPlayer } from "./player.js";
import { follow, update } from "./state.js";
import * as kit from "./sudoku-kit/index.js";
import { Task } from "./task.js";
import { sentence } from "./words.js";

const MAX_STEPS = 100_000;
/** As many as fit side by side. */
const USUAL = ["stepper", "dlx", "constraint"].slice(0, innerWidth < 1024 ? 2 : 3);

const task = new Task("watch");
/** Where the last player was. It outlasts a change of solvers or of view, but not of puzzle. */
let last = { puzzle: "", playback: {} };

/** @param {string} text */
const tell = (text) => void (byId("watch-note").textContent = text);

const traced = kit.solvers().filter((solver) => solver.traces);
const boxes = traced.map(({ name, summary }) => {
  const box = element("input", { type: "checkbox", value: name });
  byId("watched").append(element("label", { title: summary }, box, name));
  return box;
});
byId("watched").onchange = () => update({ solvers: chosen("watched") });

follow(["view", "game", "solvers"], ({ view, game, solvers: wanted }) => {
  if (view !== "watch") return;
  for (const box of boxes) box.checked = (wanted ?? USUAL).includes(box.value);
  const [solvers, { puzzle }] = [chosen("watched"), game];
  if (game.isVariant)
    return tell(
      "This puzzle is a variant, and only solvers of classic Sudoku can be watched. Choose a classic one under Solve.",
    );
  if (!solvers.length) return tell("Choose a solver to watch.");
  tell(game.hasPencilMarks ? "The solvers start without the puzzle's pencil marks." : "");

  /** @type {ReturnType<typeof mountPlayer> | undefined} */
  let unmount;
  task.run(
    "Recording",
    "watch",
    { puzzle, solvers, maxSteps: MAX_STEPS },
    {
      onResult(recordings) {
        const playback = last.puzzle === puzzle ? last.playback : {};
        const options = { solvers: recordings, cap: MAX_STEPS, speed: 20, ...playback };
        unmount = mountPlayer(byId("player"), options);
      },
      onError: (cause) => tell(sentence(cause)),
      onCancel: () => tell("The recording was cancelled. Choose other solvers to try again."),
    },
  );
  return () => {
    task.stop();
    if (unmount) last = { puzzle, playback: unmount() };
  };
});
