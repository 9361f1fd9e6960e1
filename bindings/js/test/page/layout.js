// Each view fits each width.

import assert from "node:assert/strict";

import { AT_A_CHAIN, SMALL, appendRule, revealMove } from "./common.js";

const { SCREENSHOTS } = process.env;

/** @type {import("./common.js").Tests} */
export default function (onPage, browser) {
  for (const [width, height, grids] of [
    [1400, 900, 3],
    [390, 844, 2],
    [320, 568, 2],
  ]) {
    // The narrowest and the widest are enough for a second browser.
    if (width === 390 && browser !== "chromium") continue;
    const hasTouch = width < 1000 && browser === "chromium";
    /** @param {import("../browser.js").Tab} tab */
    const steps = async (tab) => {
      const { page } = tab;
      /** @param {string} selector */
      const boxesOf = (selector) =>
        page.$$eval(selector, (all) => all.map((it) => it.getBoundingClientRect().toJSON()));
      /** @param {string} name */
      const assertFits = async (name) => {
        if (SCREENSHOTS)
          await page.screenshot({ path: `${SCREENSHOTS}/${name}-${width}-${browser}.png` });
        const excess = await page.$eval("html", (it) => it.scrollWidth - it.clientWidth);
        assert.equal(excess, 0, name);
      };
      await assertFits("start");
      await page[hasTouch ? "tap" : "click"]("#cell-2");
      await tab.text("#cell-2[aria-selected=true]");
      await revealMove(tab);
      await assertFits("hint");
      const last = "#hint-text > ol:last-child > li:last-child > div";
      await page.$eval(last, (it) => it.scrollIntoView({ block: "end" }));
      await assertFits("chain");
      const [[board], [words]] = [await boxesOf("#board"), await boxesOf(last)];
      assert.ok(board.top >= 0 && board.bottom <= height && words.bottom <= height + 1);
      assert.ok(words.top >= board.bottom || words.left >= board.right);

      await tab.click("[value=watch]");
      await tab.text(".grid");
      const tops = (await boxesOf(".grid")).map((box) => box.top);
      assert.deepEqual(tops, Array(grids).fill(tops[0]));
      await assertFits("watch");

      await tab.click("[value=race]");
      await tab.give("drop", "", { name: "a long name ".repeat(9), type: "", content: SMALL });
      await tab.text("#chart .dot");
      const spill = await page.$eval(".time small", (it) => {
        it.textContent = "did 9,999 of 10,000";
        return it.scrollWidth - it.clientWidth;
      });
      assert.equal(spill, 0);
      await assertFits("race");
      const labels = (await boxesOf(".axis span")).filter((it) => it.width);
      assert.ok(labels.slice(1).every((it, index) => it.left >= labels[index].right));

      await tab.press("Escape");
      await tab.click("[value=solve]");
      await page.select("#size", "5x5");
      await tab.click("#clear");
      await assertFits("large");

      await tab.give("paste", ".Sandwich~10~R1.Skyscraper~C3~2~4.XSum~R9~~20.Cage~17~R1C1~R1C2");
      await tab.text("#sentences", "cage");
      await tab.click("#editor summary");
      await appendRule(tab, `\n.Thermo~${"R1C1".repeat(20)}`);
      await page.$eval("header", (it) => it.scrollIntoView());
      await assertFits("variant");
      const [[sheet], clues] = [await boxesOf("#sheet"), await boxesOf("#rules text")];
      assert.ok(clues.every((it) => it.left >= sheet.left && it.right <= sheet.right));
    };
    onPage(`it fits ${width} px`, AT_A_CHAIN, steps, { width, height, hasTouch });
  }
}
