// The web page, end to end. `SITE` names the built page, and `SCREENSHOTS` a folder for pictures.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { serve } from "../scripts/server.js";
import { launch, open } from "./browser.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const NEEDS_A_CHAIN =
  ".......6.5...2.....78.3.......2.8375825.73.1973.9...2898...475..415.7..6.57..2..4";
const MARKUP = "<img src=x onerror=alert(1)>";
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const { SITE = "", SCREENSHOTS } = process.env;
const [browser, site] = await Promise.all([launch(), serve(SITE)]);
after(() => Promise.all([browser.close(), site.close()]));

/**
 * A test on a page of its own, which must not log an error or ask another site for anything.
 * @param {string} name
 * @param {string} address
 * @param {(page: Page) => Promise<void>} steps
 * @param {BrowserContextOptions} [options]
 */
function onPage(name, address, steps, options) {
  test(name, async (context) => {
    const { page, faults } = await open(browser, `${site.url}#${address}`, options);
    context.after(() => page.close());
    await page.waitForSelector("#board .given", { state: "attached" });
    await steps(page);
    assert.deepEqual(faults, []);
  });
}

/** @param {Page} page */
const grid = async (page) =>
  (await page.locator("[role=gridcell]").allTextContents()).map((it) => it || ".").join("");
/** Waits until an element holds some text. @param {Page} page @param {string} id @param {string | RegExp} hasText */
const shows = (page, id, hasText) => page.locator(id, { hasText }).waitFor();
/** @param {Page} page @param {string} text */
async function paste(page, text) {
  await page.fill("#text", text);
  await page.click("#load");
}
/** Presses the hint's button until it offers to make the move. @param {Page} page */
async function revealMove(page) {
  for (const term of ["Where", "Technique", "Move"]) {
    await page.click("#hint");
    await shows(page, "#hint-text dl", term);
  }
}

onPage("a typed puzzle shows its clashes, and is solved and rated", "", async (page) => {
  await page.click("#clear");
  await page.keyboard.type("535");
  assert.equal(await page.locator(".clash").count(), 2);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type(EASY.slice(2));
  assert.deepEqual([await grid(page), await page.locator(".clash").count()], [EASY, 0]);
  await page.press("#solve", "Enter");
  await shows(page, "#result", /One solution.*\d [µm]sGradeeasySudoku Explainer1\.2/);
  assert.equal(await grid(page), SOLVED);
});

onPage("several solutions show where they differ", `puzzle=${EASY}`, async (page) => {
  // These four cells hold 1 and 3 either way round.
  const open = [32, 35, 41, 44];
  await paste(page, Array.from(SOLVED, (it, cell) => (open.includes(cell) ? "." : it)).join(""));
  await shows(page, "#tally", "77 givens");
  await page.click("#solve");
  await shows(page, "#result", "differ in the 4 marked cells");
  const texts = await page.locator(".either").allTextContents();
  assert.deepEqual(texts.sort(), ["1/3", "1/3", "3/1", "3/1"]);
});

onPage("hints find a mistake, and lead to the solution", `puzzle=${EASY}`, async (page) => {
  await page.click("#cell-2");
  await page.keyboard.type("1");
  await page.click("#hint");
  await shows(page, "#hint-text", "r1c3 should not be 1");
  await page.keyboard.press("Control+z");
  await page.click("#hint");
  await page.waitForSelector(".region");
  assert.equal(await page.locator("#drawing .place").count(), 0);
  await page.click("#hint", { clickCount: 2 });
  assert.equal(await page.locator("#drawing .place").count(), 1);
  await page.click("#hint");
  const filled = [...(await grid(page))].flatMap((it, cell) => (it === EASY[cell] ? [] : [cell]));
  assert.equal(filled.length, 1);
  assert.equal((await grid(page))[filled[0]], SOLVED[filled[0]]);
});

onPage("a chain is drawn, and a reload keeps its move", `puzzle=${NEEDS_A_CHAIN}`, async (page) => {
  const links = () => page.locator("#drawing .link").count();
  await revealMove(page);
  // A few simpler removals come first.
  for (let moves = 0; moves < 12 && !(await links()); moves++) {
    await page.click("#hint");
    await revealMove(page);
  }
  assert.equal(await links(), (await page.locator("#hint-text li").count()) - 1);
  await page.focus("#hint-text li:nth-child(3) div");
  assert.equal(await links(), 2);
  await page.focus("#hint");
  const candidates = () => page.locator("#drawing text").count();
  const left = (await candidates()) - (await page.locator("#drawing .remove").count());
  const move = await page.textContent("#hint-text");
  await page.click("#hint");
  await page.reload();
  await page.waitForSelector("#board .given");
  assert.equal(await candidates(), left);
  await revealMove(page);
  assert.notEqual(await page.textContent("#hint-text"), move);
});

onPage("a link holds a grid of any shape, and the answers", `puzzle=${EASY}`, async (page) => {
  await paste(page, "1.......1".padEnd(36, "."));
  await page.click("text=use box 3x2");
  await shows(page, "#tally", "34 to fill");
  await page.click("#cell-1");
  await page.keyboard.type("5");
  const other = await open(browser, page.url());
  await shows(other.page, "#tally", "6×6 · 2 givens · 33 to fill");
  assert.equal(await grid(other.page), await grid(page));
  await other.page.close();
});

onPage("a variant is refused, and not shown by its givens", `puzzle=${EASY}`, async (page) => {
  await paste(page, ".AntiKnight.~R1C1_1");
  await shows(page, "#source-note", "variant rules");
  assert.equal(await grid(page), EASY);
});

onPage("pasted text, an address and a file's name stay text", `puzzle=${EASY}`, async (page) => {
  await paste(page, `["${MARKUP}"${",0".repeat(80)}]`);
  await shows(page, "#source-note", "<img");
  assert.equal(await grid(page), EASY);
  await page.goto(`${site.url}#puzzle=${EASY}&box=${MARKUP}`);
  await shows(page, "#source-note", MARKUP);
  await page.check("[value=race]");
  const buffer = gzipSync("id,puzzle\r\n1,1.3..4.22.4..3.1\r\n2,nothing\r\n");
  await page.setInputFiles("#file", { name: MARKUP, mimeType: "text/csv", buffer });
  await shows(page, "#race-title", "the fastest in this browser");
  await shows(page, "#race-note", `1 puzzle of “${MARKUP}”. Left out`);
  assert.equal(await page.locator("#chart .verified .dot").count(), 7);
  assert.equal(await page.locator("main img").count(), 0);
});

onPage("long work shows progress, and can be cancelled", `puzzle=${EASY}`, async (page) => {
  await page.check("[value=race]");
  await page.selectOption("#corpus", "25x25");
  await page.click("#race");
  await shows(page, "#busy", /Timing \w+/);
  await page.click("#cancel");
  await shows(page, "#race-title", "cancelled");
  await page.check("[value=solve]");
  await page.selectOption("#size", "2x3");
  await page.click("#generate");
  await shows(page, "#tally", "6×6");
  assert.ok(await page.isHidden("#busy"));
});

for (const [device, boards, options] of /** @type {const} */ ([
  ["desktop", 3, {}],
  ["phone", 2, PHONE],
])) {
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    /** @param {Page} page */
    const steps = async (page) => {
      /** @param {string} view */
      const assertFits = async (view) => {
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        assert.equal(width, page.viewportSize()?.width, view);
        const path = `${SCREENSHOTS}/${view}-${device}-${colorScheme}.png`;
        if (SCREENSHOTS) await page.screenshot({ path, fullPage: true });
      };
      const press = device === "phone" ? "tap" : "click";
      await page[press]("#cell-2");
      await page[press]("#keypad [aria-label='4']");
      assert.equal((await grid(page)).slice(0, 3), "534");
      await revealMove(page);
      await assertFits("solve");

      await page[press]("[value=watch]");
      await page.waitForSelector(".grid");
      const tops = await page.$$eval(".grid", (all) =>
        all.map((it) => it.getBoundingClientRect().y),
      );
      assert.deepEqual(tops, Array(boards).fill(tops[0]));
      await page.press(".seek", "End");
      const cells = await page.locator(".grid .cell").allTextContents();
      assert.equal(cells.join(""), SOLVED.repeat(boards));
      await assertFits("watch");
    };
    onPage(`it fits a ${device}, ${colorScheme}`, `puzzle=${EASY}`, steps, {
      ...options,
      colorScheme,
    });
  }
}
