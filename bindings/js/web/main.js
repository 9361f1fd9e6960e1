// Starts the page, or says why it cannot.

import { byId } from "./dom.js";

try {
  await import("./app.js");
  byId("loading").hidden = true;
} catch (error) {
  byId("loading").textContent = "The page did not load. It needs WebAssembly with SIMD.";
  throw error;
}
