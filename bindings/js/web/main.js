// Joins the views, and opens the page as its address says.

import { render } from "./board.js";
import { byId, choose, chosen } from "./dom.js";
import { advanceHint, hideHint } from "./hint.js";
import { startRace } from "./race-view.js";
import { hideSolution, toggleSolution } from "./solution.js";
import { generate, load } from "./source.js";
import { address, setAddress, setPosition, withWork } from "./state.js";
import { stopWatching, watch } from "./watch-view.js";

/** @param {string} view */
function show(view) {
  choose("views", view);
  [view] = chosen("views");
  for (const name of ["solve", "watch", "race"]) byId(`${name}-view`).hidden = name !== view;
  setAddress({ view: view.replace("solve", "") });
  if (view === "watch") watch();
  else stopWatching();
}

async function openAddress() {
  const settings = address();
  const {
    puzzle,
    box,
    symbols,
    view = "solve",
    mode = "answers",
    corpus,
  } = Object.fromEntries(settings);
  choose("modes", mode);
  byId("show-candidates").checked = settings.has("candidates");
  byId("corpus").value = corpus;
  byId("corpus").value ||= "minimal";
  render();
  let isLoaded = false;
  /** @param {import("./position.js").Position} found */
  const adopt = (found) => {
    isLoaded = true;
    setPosition(puzzle ? withWork(found, settings) : found, false);
  };
  if (puzzle) await load(puzzle, { box, symbols }, adopt);
  else await generate({ difficulty: "medium", symmetry: "rotate180" }, adopt);
  // The first view holds the message that says why there is no puzzle.
  if (isLoaded) show(address().get("view") ?? view);
}

/** @param {string | File} source */
function receive(source) {
  if (source instanceof File && !byId("race-view").hidden) return startRace(source);
  show("solve");
  return load(source);
}

byId("views").onchange = () => show(chosen("views")[0]);
byId("hint").onclick = () => {
  hideSolution();
  advanceHint();
};
byId("solve").onclick = () => {
  hideHint();
  toggleSolution();
};
byId("share").onclick = async () => {
  try {
    await navigator.clipboard.writeText(location.href);
    byId("share").textContent = "Copied";
    setTimeout(() => (byId("share").textContent = "Copy link"), 1500);
  } catch {
    // A page that is not served over HTTPS has no clipboard.
    prompt("Copy this link:", location.href);
  }
};
document.onpaste = (event) => {
  const source = event.clipboardData?.files[0] ?? event.clipboardData?.getData("text");
  if (source && event.target !== byId("text")) receive(source);
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  const source = event.dataTransfer?.files[0] ?? event.dataTransfer?.getData("text");
  if (source) receive(source);
};
onhashchange = openAddress;

hideHint();
hideSolution();
openAddress();
