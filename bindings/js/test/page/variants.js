// Variants in the Solve view: playing one, and setting one.

import assert from "node:assert/strict";

import {
  CAGED,
  MARKUP,
  SMALL,
  addressWith,
  appendRule,
  grid,
  reload,
  revealMove,
} from "./common.js";

/** @import { Tab } from "../browser.js" */

/** @param {Tab} tab */
const ruleText = (tab) => tab.page.$eval("textarea#rule-text", (it) => it.value);

/** @type {import("./common.js").Tests} */
export default function (onPage) {
  onPage("a variant is drawn, played, solved and shared", `puzzle=${CAGED}`, async (tab) => {
    assert.deepEqual(await tab.texts("#rules .total"), ["3"]);
    assert.match((await tab.texts("#sentences li")).join(" "), /box.*cage.*thermometer/);
    await tab.press("ArrowRight", "4");
    assert.equal(await tab.text("#tally"), "The 3 cage at r1c1 is broken.");
    assert.deepEqual(await tab.texts(".clash"), ["1", "4"]);
    await tab.click("#hint");
    await tab.text("#hint-text", "r1c2 should not be 4, which breaks the 3 cage");
    await tab.press("Backspace");
    await revealMove(tab);
    await tab.click("#hint", "#solve");
    await tab.text("#result", /One solution.*Gradeeasy/);
    assert.match(await grid(tab), /^1234\d{12}$/);
    await tab.click("[value=watch]");
    await tab.text("#watch-note", "is a variant");

    const sudokupad = await tab.page.$eval("a#sudokupad", (it) => it.href);
    const own = await addressWith(tab, "view=watch");
    await tab.click("[value=solve]");
    for (const [text, clues] of /** @type {const} */ ([
      ["2x2x:1n4", /diagonal/],
      [sudokupad, /thermometer/],
      [".Shape~5x5.Sandwich~0~R1.~R1C1_5", /Each row and column/],
    ])) {
      await tab.give("paste", text);
      await tab.text("#sentences", clues);
    }
    await tab.press("ArrowRight", "2");
    await tab.text("#tally", "The sandwich of 0 from r1c1 to r1c5 is broken.");
    await tab.click("#solve");
    await tab.text("#result", "Several solutions");
    assert.equal(await tab.text("#cell-1"), "1");
    await tab.give("paste", own);
    await tab.text("#sentences", "thermometer");

    await tab.click("[value=solve]", "#kinds summary", "[value=killer]", "[value=jigsaw]");
    await tab.page.select("#size", "2x3");
    await tab.click("#generate");
    await tab.text("#sentences", /outlined region holds 1 to 6.*dashed cage/);
    await tab.click("#solve");
    await tab.text("#result", "One solution");
  });

  onPage(
    "a link's drawings are refused, and its prose is flagged",
    `puzzle=${SMALL}`,
    async (tab) => {
      const cells = Array(4).fill(Array(4).fill({}));
      const line = [{ lines: [["R1C1", "R1C2"]] }];
      await tab.give("paste", JSON.stringify({ size: 4, grid: cells, line, ruleset: MARKUP }));
      await tab.text("#source-note button", "ignore the drawings");
      await tab.click("#source-note button");
      const remark = await tab.text("#remark", "prose");
      await addressWith(tab, "remark=");
      await reload(tab);
      assert.deepEqual([await tab.text("#remark"), await tab.count("main img")], [remark, 0]);
    },
  );

  onPage("a clue that ISS text lacks keeps its look", `puzzle=${SMALL}`, async (tab) => {
    const cells = Array(4).fill(Array(4).fill({}));
    const content = JSON.stringify({ size: 4, grid: cells, maximum: [{ cell: "R2C1" }] });
    await tab.give("drop", "", { name: "puzzle.json", type: "", content });
    await addressWith(tab, "f-puzzles");
    await reload(tab);
    assert.equal(await tab.count('#rules [fill="#e0a030"], #sudokupad:not([hidden])'), 2);
    await tab.press("4", "ArrowDown", "3");
    await tab.text("#tally", "maximum");
  });

  onPage("a setter's text is followed, and never lost", `puzzle=${".".repeat(16)}`, async (tab) => {
    await tab.click("#editor summary", "#show-true");
    await tab.text("#true-note", "differ in 16 cells");
    await appendRule(tab, " # mine\n.Cage~3~R1C1~R1C");
    await tab.page.focus("#rule-text");
    await tab.press("Control+End", "2");
    await tab.text("#marks .true:nth-child(3)", /^34$/);
    await tab.click("#show-true");
    assert.equal(await tab.count("#marks .true"), 0);
    await tab.click("#count");
    await tab.text("#result", "Exactly 48 solutions");

    await appendRule(tab, "\n.Thermo~R2C1~R9C1\n.AntiKing");
    assert.match(await tab.text("#rule-fault"), /Line 3 .*found `R9C1`/);
    assert.equal(await tab.count("#rules .total"), 1);
    await tab.click("#cell-15");
    await tab.press("4");
    const typed = ".Shape~4x4 # mine\n.Cage~3~R1C1~R1C2\n.Thermo~R2C1~R9C1\n.AntiKing\n.~R4C4_4";
    assert.equal(await ruleText(tab), typed);
    await tab.click("#clear", "#undo");
    assert.equal(await ruleText(tab), typed);
    await addressWith(tab, "R4C4_4");
    await reload(tab);
    await tab.click("#fault-line");
    await tab.page.keyboard.type(".Sum~9~R2C1");
    assert.equal(await tab.count("#rule-fault[hidden], #sudokupad[hidden]"), 2);
    await tab.text("#no-sudokupad", "(sum)");
    await tab.text("#tally", "No digits fit the sum at r2c1.");

    // The text stays in reach, although the grid is too large for rules.
    await tab.page.$eval("textarea#rule-text", (it) => void (it.value = ""));
    await appendRule(tab, ".Shape~25x25");
    await tab.text("#tally", "25×25");
    assert.equal(await tab.count("#editor[hidden]"), 0);

    // A count that has no end leaves the page alive.
    await tab.give("paste", ".AntiKnight");
    await tab.text("#tally", "9×9");
    await tab.click("#count");
    await tab.text("#result", /At least [\d,]+ solutions/);
    await tab.press("5");
    assert.deepEqual([(await grid(tab))[0], await tab.count("#busy *")], ["5", 0]);
  });
}
