// The page's words for what the command calls by a name or a switch.

import { el } from "./dom.js";

/** @type {Record<string, string>} */
const models = {
  generic: "Any machine: one more payload, which is not known. A proof holds whatever it is.",
  x86: "No more payloads.",
  arm: "No more payloads.",
  sparc: "The payload of all ones.",
  wasm: "Every payload, once an operand is a NaN other than the preferred one.",
  any: "Every payload, always.",
  "drop-payload": "An experiment: as generic, but fpext and fptrunc never copy a payload.",
};

/** @param {string[]} names */
export const describeModels = (names) => names.flatMap((name) => [el("dt", {}, name), el("dd", {}, models[name] ?? "")]);

/** @type {Record<string, string>} */
const switches = {
  "--nsz=results": "nsz on results too",
  "--flush-inputs=may": "optional flushing of operands",
  "--rewrite-flags=every": "a rewrite flag on every instruction",
  "--undef-inputs": "arguments that may be undef",
  "--disable-poison-input": "inputs without poison",
};

/**
 * Names a switch of the command, or returns undefined if the page cannot set it.
 * @param {string} word
 */
export function nameOf(word) {
  const [name, value] = word.split("=");
  if (name === "--nan" && value) return `the ${value} NaN model`;
  if (name === "--unroll" && value) return `loops followed ${value} times`;
  if (name === "--max-vscale" && value) return `vscale up to ${value}`;
  return switches[word];
}
