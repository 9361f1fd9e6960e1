// The installed package under each bundler. `PROJECT` names a copy of project/ that has installed it.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { promisify, stripVTControlCharacters } from "node:util";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

import { serve } from "../scripts/server.js";
import { Tab, launch } from "./browser.js";

const { PROJECT: root = "" } = process.env;
const ANSWER = "1234341221434321 easy";
const NEXT = "node_modules/next/dist/bin/next";
const SETTINGS = { cwd: root, env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" } };
const browser = await launch("chromium");
after(() => browser.close());

/** Runs Node in the project. @param {string[]} words */
const node = async (...words) => (await promisify(execFile)("node", words, SETTINGS)).stdout.trim();

/**
 * Runs a server until the test ends, and gives the address that it prints.
 * @param {import("node:test").TestContext} context
 * @param {string[]} words
 * @returns {Promise<string>}
 */
function start(context, ...words) {
  const server = spawn("node", words, { ...SETTINGS, stdio: ["pipe", "pipe", "inherit"] });
  context.after(() => server.kill());
  return new Promise((resolve, reject) => {
    server.on("exit", () => reject(new Error(`${words[0]} ended`)));
    server.stdout.on("data", (text) => {
      const url = /http:\/\/127\.0\.0\.1:\d+/.exec(stripVTControlCharacters(`${text}`));
      if (url) resolve(url[0]);
    });
  });
}

/** @param {string} url @param {string[]} elements Those that must come to hold the answer. */
async function assertAnswers(url, elements = ["output", "samp"]) {
  const tab = await Tab.open(browser, url);
  for (const element of elements) assert.equal(await tab.text(element), ANSWER);
  assert.deepEqual(tab.faults, []);
  await tab.page.close();
}

test("it works in a plain page", async (context) => {
  const { url, close } = await serve(root);
  context.after(close);
  await assertAnswers(`${url}plain.html`, ["output"]);
});

for (const version of ["vite7", "vite"]) {
  const vite = `node_modules/${version}/bin/vite.js`;

  test(`${version}: it works in a default build, in a page and in a worker`, async (context) => {
    await node(vite, "build", "--outDir", `out/${version}`);
    const { url, close } = await serve(`${root}/out/${version}`);
    context.after(close);
    await assertAnswers(url);
  });

  test(`${version}: it works in the development server`, async (context) => {
    await assertAnswers(await start(context, vite, "--force", "--host", "127.0.0.1"));
  });

  test(`${version}: it works bundled for a server`, async () => {
    await node(vite, "build", "--config", "ssr.config.js", "--outDir", `out/${version}-ssr`);
    const bundle = `out/${version}-ssr/server.js`;
    assert.doesNotMatch(readFileSync(`${root}/${bundle}`, "utf8"), /from ["']sudoku-kit/);
    assert.equal(await node(bundle), ANSWER);
  });
}

test("it works bundled by esbuild for Node, in either format", async () => {
  for (const format of /** @type {const} */ (["cjs", "esm"])) {
    const outfile = `${root}/out/server.${format === "cjs" ? "cjs" : "mjs"}`;
    const entryPoints = [`${root}/server.js`];
    buildSync({ entryPoints, bundle: true, platform: "node", format, outfile });
    assert.equal(await node(outfile), ANSWER);
  }
});

test("it works in Next, on the server and in the browser", async (context) => {
  await node(NEXT, "build");
  await assertAnswers(await start(context, NEXT, "start", "-H", "127.0.0.1", "-p", "0"));
});

test("all of sudoku-kit/classic is at most 150 KB gzipped", (context) => {
  const stdin = { contents: 'export * from "sudoku-kit/classic";', resolveDir: root };
  const { outputFiles } = buildSync({ stdin, bundle: true, minify: true, write: false });
  const { length } = gzipSync(outputFiles[0].contents);
  context.diagnostic(`${length} bytes`);
  assert.ok(length <= 150_000, `${length} bytes`);
});
