// Starts a browser, and opens pages that record what no page should do.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import puppeteer from "puppeteer-core";

/** @import { Browser, KeyInput, Page, Viewport } from "puppeteer-core" */

const PROGRAMS = {
  chromium: ["chromium", "chromium-browser", "google-chrome"],
  firefox: ["firefox-esr", "firefox"],
};
const TIMEOUT_MS = 90_000;

/** `CHROMIUM` or `FIREFOX` names the program. The default is the first on the path. @param {keyof typeof PROGRAMS} name */
export function launch(name) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = PROGRAMS[name].flatMap((program) => folders.map((it) => join(it, program)));
  const executablePath = process.env[name.toUpperCase()] ?? paths.find(existsSync);
  const options = { executablePath, timeout: TIMEOUT_MS };
  if (name === "firefox") return puppeteer.launch({ ...options, browser: "firefox" });
  // Chromium's sandbox does not run as root, which a container's user often is.
  const sandbox = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return puppeteer.launch({ ...options, args: [...sandbox, "--disable-gpu", "--disable-quic"] });
}

export class Tab {
  /** Each uncaught error, console error, and request to another site. @type {string[]} */
  faults = [];

  /** @param {Page} page @param {string} origin */
  constructor(page, origin) {
    this.page = page;
    page.setDefaultTimeout(TIMEOUT_MS);
    page.on("pageerror", (error) => this.faults.push(`${error}`));
    page.on("console", (it) => it.type() === "error" && this.faults.push(it.text()));
    page.on("request", (request) => {
      const url = new URL(request.url());
      if (url.protocol !== "data:" && url.origin !== origin) this.faults.push(url.href);
    });
  }

  /** @param {Browser} browser @param {string} url @param {Viewport} viewport */
  static async open(browser, url, viewport = { width: 1400, height: 900 }) {
    const tab = new Tab(await browser.newPage(), new URL(url).origin);
    await tab.page.setViewport(viewport);
    await tab.page.goto(url);
    return tab;
  }

  /** The text of each element that matches now. @param {string} selector */
  texts(selector) {
    return this.page.$$eval(selector, (all) => all.map((it) => it.textContent ?? ""));
  }

  /** @param {string} selector */
  async count(selector) {
    return (await this.texts(selector)).length;
  }

  /** Waits for an element whose text matches, and gives that. @param {string} selector @param {RegExp | string} pattern */
  async text(selector, pattern = "") {
    const matches = (/** @type {string} */ text) =>
      typeof pattern === "string" ? text.includes(pattern) : pattern.test(text);
    for (const end = Date.now() + TIMEOUT_MS; ; await sleep(20)) {
      const texts = await this.texts(selector);
      const found = texts.find(matches);
      if (found !== undefined) return found;
      if (this.faults.length || Date.now() > end) {
        throw new Error(`no ${pattern} in ${selector}: ${JSON.stringify([texts, this.faults])}`);
      }
    }
  }

  /** Clicks each in turn, with the mouse. @param {...string} selectors */
  async click(...selectors) {
    for (const selector of selectors) {
      // Something may be fixed over an edge of the window.
      await this.page.$eval(selector, (it) => {
        const { x, y, width, height } = it.getBoundingClientRect();
        const top = document.elementFromPoint(x + width / 2, y + height / 2);
        if (!it.contains(top)) it.scrollIntoView({ block: "center" });
      });
      await this.page.click(selector);
    }
  }

  /** Presses each in turn. @param {...string} chords Such as `5`, `Backspace` or `Control+z`. */
  async press(...chords) {
    for (const chord of chords) {
      const keys = /** @type {KeyInput[]} */ (chord.split("+"));
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
    }
  }

  /**
   * Pastes or drops some text, a file, or both.
   * @param {"paste" | "drop"} gesture
   * @param {string} text
   * @param {{ name: string, type: string, content: string | Uint8Array }} [file]
   */
  async give(gesture, text, file) {
    const data = { gesture, text, name: file?.name, type: file?.type };
    const bytes = [...Buffer.from(file?.content ?? "")];
    await this.page.evaluate(
      ({ gesture, text, name, type }, bytes) => {
        const transfer = new DataTransfer();
        if (text) transfer.setData("text/plain", text);
        if (name) transfer.items.add(new File([Uint8Array.from(bytes)], name, { type }));
        // Firefox empties the data that is passed to the constructors of these events.
        const event = new Event(gesture, { bubbles: true });
        document.body.dispatchEvent(
          Object.assign(event, { clipboardData: transfer, dataTransfer: transfer }),
        );
      },
      data,
      bytes,
    );
  }
}
