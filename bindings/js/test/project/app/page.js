// `output` is worked out on the server for each request, and `samp` in the browser.

import { createElement } from "react";

import { PUZZLE, answer } from "../answer.js";
import Client from "./client.js";

export const dynamic = "force-dynamic";

export default function Page() {
  const output = createElement("output", null, answer(PUZZLE));
  return createElement("main", null, output, createElement(Client));
}
