// The small entry, for plain grids. `classic.d.ts` describes it.

import { unpackModule } from "./calls.js";
import packed from "./classic-engine-bytes.js";
import * as engine from "./classic-engine.js";
import { gameFunctions } from "./game.js";

engine.initSync({ module: unpackModule(packed) });

export { SudokuError } from "./calls.js";
export { GRADES } from "./game.js";
export const { candidates, conflicts, generate, hint, rate, solve } = gameFunctions(engine, {
  reading: ["box"],
});
