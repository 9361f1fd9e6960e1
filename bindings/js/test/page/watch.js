// The Watch view.

import assert from "node:assert/strict";

import { EASY, SMALL, SOLVED } from "./common.js";

/** @import { Tab } from "../browser.js" */

/** Waits for so many grids. @param {Tab} tab @param {number} count */
const grids = (tab, count) => tab.text(`.panels section:nth-child(${count}):last-child`);

/** @type {import("./common.js").Tests} */
export default function (onPage) {
  onPage("the player keeps its place over solvers and views", `puzzle=${EASY}`, async (tab) => {
    await tab.click("[value=watch]");
    await grids(tab, 3);
    await tab.press(" ", "ArrowRight", "ArrowRight");
    const place = async () => [await tab.text(".play"), parseInt(await tab.text(".position"))];
    const paused = await place();
    assert.ok(paused[0] === "Play" && paused[1]);
    await tab.click("[value=dlx]");
    await grids(tab, 2);
    assert.deepEqual(await place(), paused);
    await tab.click("[value=stepper]", "[value=constraint]");
    await tab.text("#watch-note", "Choose a solver");
    await tab.click("[value=solve]", "[value=watch]", "[value=stepper]");
    await grids(tab, 1);
    assert.deepEqual(await place(), paused);
    await tab.press(" ");
    assert.equal(await tab.text(".play"), "Pause");
    await tab.page.focus(".seek");
    await tab.press("End");
    assert.equal((await tab.texts(".grid .cell")).join(""), SOLVED);
  });

  onPage("a pasted puzzle is played, and junk changes no view", "view=watch", async (tab) => {
    const link = new URL(`#puzzle=${EASY}`, tab.page.url()).href;
    await tab.give("drop", SMALL);
    await tab.text(".grid .cell:nth-child(16):last-child");
    await tab.give("paste", link);
    await tab.text(".grid .cell:nth-child(81):last-child");

    for (const view of ["watch", "race"]) {
      await tab.click(`[value=${view}]`);
      const note = `#${view}-view:not([hidden]) #source-note`;
      await tab.give("paste", "nothing");
      await tab.text(note, "nothing");
      await tab.give("paste", link.replace(EASY, "nothing"));
      await tab.text(note, "The link holds no puzzle");
      await tab.give("paste", "", { name: "grid.png", type: "image/png", content: "PNG" });
      await tab.text(`#${view}-view:not([hidden])`, "is a picture");
    }
    await tab.give("paste", SMALL);
    await tab.text("#solve-view:not([hidden]) #tally", "4×4");
  });

  onPage("a tab pressed while the library loads gets the link's puzzle", "", async (tab) => {
    const { page } = tab;
    const link = new URL(`?again#puzzle=${EASY}`, page.url()).href;
    await page.setCacheEnabled(false);
    await page.setRequestInterception(true);
    const held = new Promise((resolve) =>
      page.on("request", (it) => (it.url().endsWith("/app.js") ? resolve(it) : it.continue())),
    );
    await page.evaluate((link) => void setTimeout(() => location.assign(link)), link);
    const request = await held;
    await tab.click("[value=watch]");
    await request.continue();
    await page.setRequestInterception(false);
    page.removeAllListeners("request");
    await grids(tab, 3);
    assert.equal((await tab.texts(".grid .given")).join(""), EASY.replaceAll(".", "").repeat(3));
  });
}
