import { answer } from "./answer.js";

onmessage = ({ data }) => postMessage(answer(data));
