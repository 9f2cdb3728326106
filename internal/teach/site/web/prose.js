// What a lesson is made of: Markdown, and pairs to read.

import { el } from "./dom.js";
import { highlighted } from "./editor.js";
import { linkTo } from "./link.js";
import { MarkdownIt } from "./third_party/libraries.js";
import { questionOf } from "./workbench.js";

/** @import {Pair} from "./api.js" */

// With html off, the library escapes all markup in its input, and drops links to scripts.
const markdown = new MarkdownIt({ html: false });

/** @param {string} text Markdown */
export function prose(text) {
  const element = el("div", { className: "prose", innerHTML: markdown.render(text) });
  for (const code of element.querySelectorAll("code.language-llvm")) code.replaceWith(highlighted(code.textContent.trimEnd()));
  for (const code of element.querySelectorAll("code.language-console")) {
    code.replaceChildren(...code.textContent.split(/^(\$ .*)/m).map((piece, i) => (i % 2 ? el("b", {}, piece) : piece)));
  }
  for (const block of element.querySelectorAll("pre")) block.tabIndex = 0; // it may scroll
  for (const link of element.querySelectorAll("a")) {
    const lesson = link.getAttribute("href")?.match(/^[\d-]*([^/:]+)\.md$/)?.[1];
    if (lesson) link.href = linkTo({ lesson });
  }
  return element;
}

/**
 * @param {Pair} pair
 * @param {{source?: Element, target?: Element}} instead what stands in for a side's text
 */
export function drawPair(pair, instead = {}) {
  const side = (/** @type {"source" | "target"} */ name) =>
    el("div", {}, el("p", { className: "side-name" }, name), instead[name] ?? el("pre", {}, highlighted(pair[name].trimEnd())));
  return el("div", { className: "sides pair" }, side("source"), side("target"));
}

/** @param {Pair} pair */
export const openLink = (pair) => el("a", { href: linkTo({ question: questionOf(pair) }) }, "Open in the playground");
