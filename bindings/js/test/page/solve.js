// The Solve view.

import assert from "node:assert/strict";

import { AT_A_CHAIN, EASY, MARKUP, SMALL, SOLVED } from "./common.js";
import { addressWith, grid, reload, revealMove } from "./common.js";

/** @import { Tab } from "../browser.js" */

const AT_EASY = `puzzle=${EASY}`;
const PICTURE = { name: "grid.png", type: "image/png", content: "\x89PNG\r\n\x1a\n\0\0[[" };

/** @param {Tab} tab */
const mode = (tab) => tab.page.$eval("#modes input:checked", (input) => input.value);
/** @param {Tab} tab */
const marks = (tab) => tab.texts("#marks text");

/** @type {import("./common.js").Tests} */
export default function (onPage) {
  onPage("a typed puzzle shows its clashes, and is solved and rated", "", async (tab) => {
    await tab.click("#cell-40", "#clear");
    await tab.press("5", "4", "Backspace", "3", "5");
    assert.deepEqual([(await grid(tab)).slice(0, 4), await tab.count(".clash")], ["535.", 2]);
    await tab.press("ArrowLeft");
    await tab.page.keyboard.type(EASY.slice(2));
    assert.deepEqual([await grid(tab), await tab.count(".clash")], [EASY, 0]);
    await tab.page.focus("#solve");
    await tab.press("Enter");
    await tab.text("#result", /One solution.*\d [µm]sGradeeasySudoku Explainer1\.2/);
    assert.equal(await grid(tab), SOLVED);
  });

  onPage("a link opens for play, and a reload goes on with the givens", AT_EASY, async (tab) => {
    await tab.click("#clear");
    await tab.press("7");
    const link = await addressWith(tab, "puzzle=7.");
    await reload(tab);
    assert.equal(await mode(tab), "givens");
    await tab.page.goto("about:blank");
    await tab.page.goto(link);
    await tab.text("#tally", "1 given");
    assert.equal(await mode(tab), "answers");
  });

  onPage("a pasted link holds any shape, the answers and the notes", AT_EASY, async (tab) => {
    await tab.give("paste", "1.......1".padEnd(36, "."));
    await tab.text("#source-note button", "use box 3x2");
    await tab.click("#source-note button");
    await tab.text("#tally", "34 to fill");
    await tab.press("ArrowRight", "5", "ArrowRight");
    await tab.click("[value=notes]");
    await tab.press("4");
    const [link, played] = [await addressWith(tab, "notes="), await grid(tab)];
    await tab.click("#clear");
    await tab.give("paste", link);
    await tab.text("#tally", "6×6 · 2 givens · 33 to fill");
    assert.deepEqual([await grid(tab), (await marks(tab))[2]], [played, "4"]);
  });

  onPage("keys work on arrival, and after any click", AT_EASY, async (tab) => {
    await tab.press("ArrowRight", "ArrowRight", "4");
    await tab.click("#hint");
    await tab.text("#hint-text dl");
    await tab.press("ArrowRight", "6");
    await tab.click("[value=watch]", "[value=solve]");
    await tab.press("ArrowRight", "ArrowRight", "8");
    assert.equal((await grid(tab)).slice(0, 6), "534678");
    await tab.page.type("#text", "9");
    assert.equal((await grid(tab)).slice(0, 6), "534678");
    assert.deepEqual((await tab.texts("#row-labels *, #column-labels *")).slice(8, 10), [
      "c9",
      "r1",
    ]);
  });

  onPage("each undo and redo changes the grid", AT_EASY, async (tab) => {
    await tab.press("1", "ArrowRight", "ArrowRight", "Backspace", "4", "4", "ArrowRight", ".");
    await tab.click("[value=notes]");
    await tab.press("2", "6", "1", "1");
    const seen = [];
    while (await tab.count("#undo:enabled")) {
      seen.push(`${(await grid(tab))[2]} ${(await marks(tab))[3]}`);
      await tab.press("Control+z");
    }
    assert.deepEqual([seen, await grid(tab)], [["4 26", "4 261", "4 26", "4 2", "4 "], EASY]);
    await tab.press("Control+y");
    await tab.click("#redo");
    assert.deepEqual([(await grid(tab))[2], (await marks(tab))[3]], ["4", "2"]);
    await tab.press("9");
    assert.equal(await tab.count("#redo:enabled"), 0);
  });

  onPage("a solution marks wrong answers, and where two differ", AT_EASY, async (tab) => {
    await tab.press("ArrowRight", "ArrowRight", "1", "ArrowRight", "6");
    await tab.click("#solve");
    await tab.text("#result", "1 answer of yours is wrong");
    assert.deepEqual(await tab.texts(".replaced[data-replaced='1']"), ["4"]);
    // These four cells hold 1 and 3 either way round.
    const open = [32, 35, 41, 44];
    await tab.give("drop", Array.from(SOLVED, (it, at) => (open.includes(at) ? "." : it)).join(""));
    await tab.text("#tally", "77 givens");
    await tab.click("#solve");
    await tab.text("#result", "differ in the 4 marked cells");
    assert.deepEqual((await tab.texts(".either")).sort(), ["1/3", "1/3", "3/1", "3/1"]);
  });

  onPage("hints find a wrong answer or note, and then a move", AT_EASY, async (tab) => {
    await tab.click("#cell-2", "#keypad [aria-label='1']", "#hint");
    assert.match(await tab.text("#hint-text .retreat"), /^r1c3 should not be 1\.$/);
    await tab.click("#undo", "[value=notes]", "#keypad [aria-label='2']", "#hint");
    assert.match(await tab.text("#hint-text", "lost"), /^r1c3 has lost[^.]*\.$/);
    await tab.press("4");
    await tab.click("#hint");
    await tab.text(".region");
    assert.deepEqual([await tab.count(".region"), await tab.count("#drawing .place")], [9, 0]);
    await tab.click("#hint", "#hint");
    assert.equal(await tab.count("#drawing .place"), 1);
    await tab.click("#hint");
    const filled = [...(await grid(tab))].flatMap((it, at) => (it === EASY[at] ? [] : [at]));
    assert.equal(filled.length, 1);
    assert.equal((await grid(tab))[filled[0]], SOLVED[filled[0]]);
  });

  onPage("a chain is drawn, and a reload keeps its move", AT_A_CHAIN, async (tab) => {
    await revealMove(tab);
    assert.equal(await tab.count("#drawing .link"), (await tab.count("#hint-text li")) - 1);
    await tab.page.focus("#hint-text li:nth-child(3) div");
    assert.equal(await tab.count("#drawing .link"), 2);
    await tab.page.focus("#hint");
    const left = (await marks(tab)).join("").length - (await tab.count("#drawing .remove"));
    await tab.click("#hint");
    await addressWith(tab, "_21-6_");
    await reload(tab);
    const candidates = await marks(tab);
    assert.equal(candidates.join("").length, left);

    // The same position as pencil marks is rated, and each hint removes what is still there.
    const cells = [...(await grid(tab))].map((it, cell) => candidates[cell] || it);
    const line = cells.map((it) => "123456789".replace(new RegExp(`[^${it}]`, "g"), "."));
    await tab.click("#clear");
    await tab.give("paste", line.join(""));
    await tab.text("#tally", /[1-9]\d givens/);
    await tab.click("#solve");
    await tab.text("#result", /Grade\w+Sudoku Explainer\d/);
    for (let move = 0; move < 2; move++) {
      await revealMove(tab);
      const [before, digits] = [(await marks(tab)).join("").length, await grid(tab)];
      const removed = await tab.count("#drawing .remove");
      await tab.click("#hint");
      if (removed) assert.equal((await marks(tab)).join("").length, before - removed);
      else assert.notEqual(await grid(tab), digits);
    }
  });

  onPage("a key redraws only the candidates that it changes", "candidates=on", async (tab) => {
    await tab.page.select("#size", "5x5");
    await tab.click("#clear");
    assert.equal((await marks(tab)).join("").length, 25 ** 3);
    await tab.page.$$eval("#marks *", (all) => all.forEach((it) => it.classList.add("old")));
    // A write to the layer or to what holds it has all of it laid out again, whatever the value.
    const writes = await tab.page.evaluateHandle(() => {
      /** @type {(string | null)[]} */
      const names = [];
      const observer = new MutationObserver((all) =>
        names.push(...all.map((it) => it.attributeName)),
      );
      for (let it = document.getElementById("marks"); it; it = it.parentElement)
        observer.observe(it, { attributes: true });
      return names;
    });
    await tab.press("p");
    // The cell's row and column, and the rest of its box.
    assert.deepEqual(
      [await tab.count("#marks *"), await tab.count("#marks :not(.old)")],
      [625, 65],
    );
    await tab.press("Backspace");
    assert.deepEqual(await writes.jsonValue(), []);
  });

  onPage("a search that was cut short is not shown as an answer", AT_EASY, async (tab) => {
    await tab.page.evaluate(() => {
      const candidates = Array(81).fill([1]);
      const result = {
        complete: false,
        candidates,
        verdict: "unknown",
        grids: [],
        milliseconds: 1,
      };
      Worker.prototype.postMessage = function () {
        this.dispatchEvent(new MessageEvent("message", { data: { result } }));
      };
    });
    await tab.click("#show-true");
    assert.match(await tab.text("#true-note", /^(?!Searching)./), /cut short/);
    assert.equal(await tab.count("#marks .true"), 0);
    await tab.click("#solve");
    assert.equal(await tab.text("#result .verdict"), "No verdict");
  });

  onPage("what is no puzzle is named, stays text and leaves the grid", AT_EASY, async (tab) => {
    await tab.give("paste", ".Regex~1~R1C1");
    await tab.text("#source-note", "not supported (Regex)");
    await tab.give("drop", "", PICTURE);
    await tab.text("#source-note", "is a picture");
    await tab.give("drop", "", { ...PICTURE, name: "grid", type: "" });
    await tab.text("#source-note", "not text");
    const list = `["${MARKUP}"${",0".repeat(80)}]`;
    await tab.page.$eval("textarea#text", (field, text) => void (field.value = text), list);
    await tab.click("#load");
    await tab.text("#source-note", "<img");
    await tab.page.evaluate((hash) => void (location.hash = hash), `${AT_EASY}&box=${MARKUP}`);
    await tab.text("#source-note", MARKUP);
    assert.deepEqual([await grid(tab), await tab.count("main img")], [EASY, 0]);
    await tab.give("paste", SMALL, PICTURE);
    await tab.text("#tally", "4×4");
  });

  onPage("true candidates stay ticked, and have a time limit", `puzzle=${EASY}`, async (tab) => {
    await tab.click("#show-true");
    await tab.text("#true-note", "One solution");
    await tab.give("paste", ".".repeat(16));
    await tab.text("#true-note", "differ in 16 cells");

    // Every timer is now due at once.
    await tab.page.evaluate(() => {
      const real = window.setTimeout;
      Object.assign(window, { setTimeout: (/** @type {() => void} */ action) => real(action) });
    });
    await tab.give("paste", ".".repeat(625));
    await tab.text("#true-note", "cut short");
    assert.equal(await tab.count("#busy *"), 0);

    await tab.give("paste", new URL(`#puzzle=${EASY}`, tab.page.url()).href);
    await tab.text("#tally", "9×9");
    assert.equal(await tab.count("#show-true:checked"), 0);
  });
}
