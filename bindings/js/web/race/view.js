// The view that races the solvers. A race goes on while another view is shown.

import { byId, element } from "../dom.js";
import { follow, update } from "../state.js";
import { Task } from "../task.js";
import { sentence } from "../words.js";
import { chartOf } from "./chart.js";
import { account, headline } from "./summary.js";

const task = new Task("race");
/** The user's last file stays among the corpora. @type {File | undefined} */
let file;

const chosenCorpus = () => byId("corpus").value || /** @type {File} */ (file);

/** @param {string} title @param {string[]} paragraphs @param {...Node} chart */
function show(title, paragraphs, ...chart) {
  byId("race-title").textContent = title;
  byId("race-note").replaceChildren(...paragraphs.map((text) => element("p", {}, text)));
  byId("chart").replaceChildren(...chart);
}

function start() {
  const source = chosenCorpus();
  const name = typeof source === "string" ? `the corpus “${source}”` : `“${source.name}”`;
  show("Racing…", []);
  task.run("Reading the puzzles", "race", source, {
    onPartial: (race) => show("Racing…", account(race, name, false), chartOf(race)),
    onResult: (race) => show(headline(race), account(race, name, true), chartOf(race)),
    onError: (cause) => show(`No race on ${name}`, [sentence(cause)]),
    onCancel: () => (byId("race-title").textContent = "The race was cancelled"),
  });
}

/** @param {File} corpus */
export function raceOn(corpus) {
  file = corpus;
  Object.assign(byId("own-corpus"), { textContent: corpus.name, hidden: false, disabled: false });
  update({ corpus });
  start();
}

follow(["corpus"], ({ corpus }) => {
  const menu = byId("corpus");
  menu.value = typeof corpus === "string" ? corpus : "";
  // An address may name a corpus that the page lacks.
  if (!menu.value && corpus !== file) menu.value = "minimal";
});
byId("corpus").onchange = () => update({ corpus: chosenCorpus() });
byId("race").onclick = start;
byId("file").onchange = () => {
  const chosen = byId("file").files?.[0];
  byId("file").value = "";
  if (chosen) raceOn(chosen);
};
