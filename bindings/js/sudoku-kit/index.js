// The entry for browsers and bundlers. Importing it waits for the WebAssembly module.

import load from "./engine.js";

await load({ module_or_path: new URL("./engine_bg.wasm", import.meta.url) });

export * from "./api.js";
