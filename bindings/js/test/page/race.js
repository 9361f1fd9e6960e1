// The Race view. race.test.js has its rules.

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";

import { EASY, MARKUP, SMALL } from "./common.js";

/** @type {import("./common.js").Tests} */
export default function (onPage) {
  onPage("a race on a file outlasts Cancel and the other views", "view=race", async (tab) => {
    const content = gzipSync(`id,puzzle\r\n1,${SMALL}\r\n2,${EASY}\r\n3,${EASY}\r\n4,nothing\r\n`);
    await tab.give("drop", "", { name: MARKUP, type: "text/csv", content });
    await tab.text("#busy .card:not([hidden])", /Timing \w+/);
    await tab.click("#busy button");
    await tab.text("#race-title", "cancelled");
    assert.equal(await tab.count("#busy *"), 0);

    await tab.click("#race", "[value=solve]", "#solve");
    await tab.text("#result", "One solution");
    await tab.press("Escape");
    await tab.click("[value=watch]", "[value=race]");
    await tab.text("#race-title", "in this browser");
    const [timed, leftOut] = await tab.texts("#race-note p");
    assert.equal(timed, `2 puzzles of size 9×9 from “${MARKUP}”: 2 with one solution.`);
    assert.match(leftOut, /^Left out: 1 of size 4×4 \(line 2\); 1 unreadable \(line 5: .*nothing/);
    assert.deepEqual([await tab.count(".verified .dot"), await tab.count("main img")], [8, 0]);
  });
}
