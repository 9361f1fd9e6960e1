// The web page, end to end, in each browser. `SITE` names the built page, `SCREENSHOTS` a folder for
// pictures, and `BROWSERS` those to use.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { serve } from "../scripts/server.js";
import { Tab, launch } from "./browser.js";
import layout from "./page/layout.js";
import race from "./page/race.js";
import solve from "./page/solve.js";
import variants from "./page/variants.js";
import walk from "./page/walk.js";
import watch from "./page/watch.js";

const { SITE = "", BROWSERS = "chromium,firefox" } = process.env;
const site = await serve(SITE);

for (const name of /** @type {("chromium" | "firefox")[]} */ (BROWSERS.split(","))) {
  describe(name, () => {
    /** @type {import("puppeteer-core").Browser} */
    let browser;
    before(async () => void (browser = await launch(name)));
    after(() => browser.close());

    /** @type {import("./page/common.js").OnPage} */
    const onPage = (title, address, steps, viewport) =>
      void test(title, async (context) => {
        const tab = await Tab.open(browser, `${site.url}#${address}`, viewport);
        context.after(() => tab.page.close());
        await tab.text("#loading[hidden]");
        await steps(tab);
        assert.deepEqual(tab.faults, []);
      });
    for (const addTests of [solve, variants, watch, race, layout, walk]) addTests(onPage, name);
  });
}
after(site.close);
