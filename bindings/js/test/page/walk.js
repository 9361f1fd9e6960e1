// Uses every view in a seeded random order, without waiting for what it starts. `WALK` is the seed.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";

import { CAGED, EASY, NEEDS_A_CHAIN, SMALL, addressWith, appendRule, grid } from "./common.js";

/** @import { Tab } from "../browser.js" */

const SEED = process.env.WALK ?? "1";
const STEPS = 100;
const VIEWS = ["solve", "watch", "race"];
const TEXTS = [
  EASY,
  NEEDS_A_CHAIN,
  SMALL,
  "3x2:1".padEnd(40, "."),
  "11".padEnd(81, "."),
  "nothing",
  CAGED,
  ".Shape~5x5.Sandwich~0~R1.Renban~R2C1~R2C2.~R5C5_1_3_5",
  ".Shape~4x4.NoBoxes.Jigsaw~0001011122232333.Sum~5~R1C1~R4C4",
];
/** What a setter adds to the rule text. */
const ITEMS = ["\n.AntiKing", "\n.Cage~5~R1C1~R2C1", "\n.Shape~6x6", "\n.Thermo~R1", " # note"];
const KEYS = [
  ..."124. ",
  "Backspace",
  "ArrowLeft",
  "ArrowDown",
  "Escape",
  "Control+z",
  "Control+y",
];
/** What a user can press in each view. @type {Record<string, string[]>} */
const CONTROLS = {
  solve: [
    ...["[role=gridcell]", "#keypad button", "#modes input", "#undo", "#redo", "#show-candidates"],
    ...["#hint", "#hint", "#hint", "#solve", "#count", "#show-true", "#generate", "#clear"],
    "#rule-names input",
  ],
  watch: ["#watched input", "#watched label"],
  race: ["#race"],
};

/** Checks that the view on show works, whatever came before. @param {Tab} tab @param {string} view */
async function assertAlive(tab, view) {
  assert.equal(await tab.count(`main > :not([hidden]), #${view}-view`), 1);
  if (view !== "watch") return assert.equal(await tab.count(".grid"), 0);
  // A puzzle that is on its way would start another recording.
  await tab.text("#busy", /^(?!.*(Reading|Generating|Recording))/);
  await tab.text(".grid, #watch-note:not(:empty)");
  if (!(await tab.count(".grid"))) return;
  const solvers = await tab.count("#watched :checked");
  const givens = (await tab.texts("#board .given")).join("");
  assert.equal(await tab.count(".grid"), solvers);
  assert.equal((await tab.texts(".grid .given")).join(""), givens.repeat(solvers));
}

/** @type {import("./common.js").Tests} */
export default function (onPage) {
  onPage(`a random walk through the views, with seed ${SEED}`, `puzzle=${EASY}`, async (tab) => {
    let draws = 0;
    /** @param {number} count */
    const below = (count) =>
      createHash("sha256").update(`${SEED} ${draws++}`).digest().readUInt32LE() % count;
    /** @type {<Item>(items: Item[]) => Item} */
    const pick = (items) => items[below(items.length)];
    const viewNow = () => tab.page.$eval("#views input:checked", (input) => input.value);

    // Found and clicked in one script: what has been started may replace it, or scroll it away.
    const click = (/** @type {string} */ selector, index = 0) =>
      tab.page.evaluate(
        (selector, index) => {
          const all = document.querySelectorAll(selector);
          /** @type {HTMLElement} */ (all[index % all.length]).click();
        },
        selector,
        index,
      );

    /** The changes of view that are still to be made. */
    const unseen = new Set(VIEWS.flatMap((from) => VIEWS.map((to) => `${from} ${to}`)));
    /** @param {string} view */
    const changeView = async (view) => {
      const next = pick(VIEWS);
      unseen.delete(`${view} ${next}`);
      await click(`#views [value=${next}]`);
      assert.equal(await viewNow(), next);
    };
    /** @param {string} view */
    const pressControl = (view) => click(pick(CONTROLS[view]), below(1000));
    const actions = [
      ...[changeView, changeView, changeView, pressControl, pressControl, pressControl],
      () => tab.press(pick(KEYS)),
      () => tab.press(pick(KEYS)),
      () => appendRule(tab, pick(ITEMS)),
      () => tab.give("paste", pick(TEXTS)),
      () => tab.give("drop", "", { name: "puzzles.txt", type: "", content: pick(TEXTS) }),
      (/** @type {string} */ view) => assertAlive(tab, view),
    ];
    for (let step = 0; step < STEPS || unseen.size; step++) {
      await pick(actions)(await viewNow());
      assert.deepEqual(tab.faults, [], `step ${step}`);
    }

    await click("[value=solve]");
    const link = new URL(`#puzzle=${EASY}&answers=..4&view=watch`, await addressWith(tab, "#"));
    await tab.give("paste", link.href);
    await tab.text(".grid");
    await assertAlive(tab, "watch");
    await click("[value=solve]");
    await click("#hint");
    await tab.text("#hint-text dl", "Where");
    assert.equal(await grid(tab), `534${EASY.slice(3)}`);
  });
}
