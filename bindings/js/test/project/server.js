import { PUZZLE, answer } from "./answer.js";

console.log(answer(PUZZLE));
