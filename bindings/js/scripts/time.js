// `node time.js DIR SUDOKU` times the package that `build DIR` made against the native command.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [built, sudoku] = process.argv.slice(2).map((path) => resolve(path));
/** @type {typeof import("sudoku-kit")} */
const kit = await import(pathToFileURL(`${built}/web/sudoku-kit/index.js`).href);
const [PUZZLES, ROUNDS, GENERATED] = [100_000, 5, 50];

/** @param {() => unknown} job */
function milliseconds(job) {
  const started = performance.now();
  job();
  return performance.now() - started;
}

const folder = mkdtempSync(join(tmpdir(), "sudoku-"));
console.log("µs a puzzle: native simd/portable, a Uint8Array, strings");
for (const name of ["easy", "minimal", "hard"]) {
  const corpus = kit.read(readFileSync(`${built}/web/corpora/${name}.txt`));
  const lines = Array.from({ length: PUZZLES }, (_, at) => `${corpus[at % corpus.length].puzzle}`);
  const cells = new TextEncoder().encode(lines.join("")).map((byte) => Math.max(byte - 48, 0));
  const file = join(folder, name);
  writeFileSync(file, lines.join("\n"));
  const native = ["solve", "--solver", "simd/portable", "--threads", "1", file];
  const jobs = [
    () => execFileSync(sudoku, native, { stdio: "ignore" }),
    () => kit.solveMany(cells),
    () => kit.solveMany(lines),
  ];
  // The jobs take turns, so that a busy moment falls on all of them.
  const rounds = Array.from({ length: ROUNDS }, () => jobs.map(milliseconds));
  const best = jobs.map((_, job) => Math.min(...rounds.map((round) => round[job])));
  console.log(name, ...best.map((time) => ((1000 * time) / PUZZLES).toFixed(2)));
}
rmSync(folder, { recursive: true });

console.log("ms to generate a puzzle");
for (const difficulty of /** @type {const} */ (["easy", "medium", "hard", "expert", "extreme"])) {
  const time = milliseconds(() => kit.generate(GENERATED, { seed: 1, difficulty }));
  console.log(difficulty, (time / GENERATED).toFixed(1));
}
