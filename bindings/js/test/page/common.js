// What the tests of the page share.

/** @import { Tab } from "../browser.js" */
/**
 * A test on a page of its own, which must not log an error or ask another site for anything.
 * @callback OnPage
 * @param {string} title
 * @param {string} address What follows the `#`.
 * @param {(tab: Tab) => Promise<void>} steps
 * @param {import("puppeteer-core").Viewport} [viewport]
 * @returns {void}
 */
/** @typedef {(onPage: OnPage, browser: string) => void} Tests */

export const EASY =
  "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
export const SOLVED =
  "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
export const NEEDS_A_CHAIN =
  ".......6.5...2.....78.3.......2.8375825.73.1973.9...2898...475..415.7..6.57..2..4";
/** The address of a position in which the next hint is a chain. */
export const AT_A_CHAIN = `puzzle=${NEEDS_A_CHAIN}&candidates=on&struck=6-4_15-4_24-4_4-9_31-1_49-4_49-6_50-6_12-6_21-6`;
export const SMALL = "1.....2..3.....4";
export const CAGED = ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R2C1~R3C1.~R1C1_1~R1C3_3~R3C2_1";
export const MARKUP = "<img src=x onerror=alert(1)>";

/** The digits that the grid shows, as a line. @param {Tab} tab */
export const grid = async (tab) =>
  (await tab.texts("[role=gridcell]")).map((it) => it || ".").join("");

/** Presses the hint's button until it offers to make the move. @param {Tab} tab */
export async function revealMove(tab) {
  for (const term of ["Where", "Technique", "Move"]) {
    await tab.click("#hint");
    await tab.text("#hint-text dl", term);
  }
}

/** Waits until the address holds this text, and gives it. @param {Tab} tab @param {string} text */
export async function addressWith(tab, text) {
  await tab.page.waitForFunction((text) => location.hash.includes(text), {}, text);
  return tab.page.evaluate(() => location.href);
}

/** @param {Tab} tab */
export async function reload(tab) {
  await tab.page.reload();
  await tab.text("#loading[hidden]");
}

/** Adds to the rule text, as a paste would. @param {Tab} tab @param {string} text */
export const appendRule = (tab, text) =>
  tab.page.$eval(
    "textarea#rule-text",
    (field, text) => {
      field.value += text;
      field.dispatchEvent(new Event("input"));
    },
    text,
  );
