// The installed package in a browser. `PROJECT` names a copy of project/ that has installed it.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { build, createServer } from "vite";

import { serve } from "../scripts/server.js";
import { launch, open } from "./browser.js";

const { PROJECT: root = "" } = process.env;
const browser = await launch();
after(() => browser.close());

/** @param {string} url */
async function assertSolves(url) {
  const { page, faults } = await open(browser, url);
  assert.equal(await page.textContent("output"), "unique 1234341221434321");
  assert.deepEqual(faults, []);
  await page.close();
}

test("it works in a plain page", async (context) => {
  const { url, close } = await serve(root);
  context.after(close);
  await assertSolves(`${url}plain.html`);
});

test("it works in a default Vite build", async (context) => {
  await build({ root, logLevel: "warn" });
  const { url, close } = await serve(`${root}/dist`);
  context.after(close);
  await assertSolves(url);
});

test("it works in Vite's development server", async (context) => {
  const server = await createServer({ root, server: { host: "127.0.0.1", port: 0 } });
  context.after(() => server.close());
  await assertSolves(`${(await server.listen()).resolvedUrls?.local[0]}`);
});
