"use client";

import { createElement, useEffect, useState } from "react";

import { PUZZLE, answer } from "../answer.js";

export default function Client() {
  const [text, setText] = useState("");
  useEffect(() => setText(answer(PUZZLE)), []);
  return text && createElement("samp", null, text);
}
