import { PUZZLE, answer } from "./answer.js";

document.body.appendChild(document.createElement("output")).append(answer(PUZZLE));
