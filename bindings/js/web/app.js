// Joins the views to the state, and the state to the address.

import { byId, choose, chosen } from "./dom.js";
import { returnKeysAfterClicks } from "./keys.js";
import { addressOf, keepAddress } from "./link.js";
import { raceOn } from "./race/view.js";
import "./solve/board.js";
import "./solve/hint.js";
import "./solve/input.js";
import "./solve/rules.js";
import "./solve/solution.js";
import { load, openLink } from "./solve/source.js";
import "./solve/true-candidates.js";
import { VIEWS, follow, state, update } from "./state.js";
import "./watch-view.js";

/** @param {string | File | undefined} source */
function receive(source) {
  if (!source) return;
  if (source instanceof File && state.view === "race") return raceOn(source);
  load(source);
}

document.onpaste = (event) => {
  const files = [...(event.clipboardData?.files ?? [])];
  const text = event.clipboardData?.getData("text");
  // A spreadsheet copies its cells both as text and as a picture.
  const source = files.find((it) => !it.type.startsWith("image/")) ?? (text || files[0]);
  if (source instanceof File || !(event.target instanceof HTMLTextAreaElement)) receive(source);
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  // A setter moves text about within the rules.
  if (event.target === byId("rule-text") && !event.dataTransfer?.files.length) return;
  event.preventDefault();
  receive(event.dataTransfer?.files[0] ?? event.dataTransfer?.getData("text"));
};
byId("share").onclick = async () => {
  const link = new URL(addressOf(state), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    byId("share").textContent = "Copied";
    setTimeout(() => (byId("share").textContent = "Copy link"), 1500);
  } catch {
    // A page that is not served over HTTPS has no clipboard.
    prompt("Copy this link:", link);
  }
};

const chosenView = () => VIEWS.find((view) => chosen("views").includes(view));
byId("views").onchange = () => update({ view: chosenView() });
onhashchange = () => openLink(location.hash);

// A tab may have been pressed while the library loaded.
const pressed = chosenView();
follow(["view"], ({ view }) => {
  choose("views", view);
  for (const name of VIEWS) byId(`${name}-view`).hidden = name !== view;
});
openLink(location.hash);
update({ view: pressed ?? state.view, ...history.state, earlier: [] });
keepAddress();
returnKeysAfterClicks();
