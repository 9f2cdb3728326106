// What a lesson is made of: Markdown, and pairs to read.

import { el } from "./dom.js";
import { highlighted } from "./editor.js";
import { linkTo, questionOf } from "./link.js";
import { MarkdownIt } from "./third_party/libraries.js";

/** @import {Lesson, Pair} from "./api.js" */
/** @typedef {(markdown?: string) => Element | undefined} Prose */

// With html off, the library escapes all markup in its input, and drops links to scripts.
const markdown = new MarkdownIt({ html: false });

/**
 * A heading's anchor, as GitHub spells it.
 * @param {string} heading
 */
const slug = (heading) => heading.toLowerCase().replace(/[^\p{L}\p{M}\p{N}_ -]/gu, "").replaceAll(" ", "-");

/** @param {string} text */
function unescaped(text) {
  try {
    return decodeURIComponent(text).normalize();
  } catch {
    return text;
  }
}

const isAbsolute = (/** @type {string} */ address) => /^([a-z][a-z\d+.-]*:|\/)/i.test(address);

/**
 * Returns where a link in a lesson's file leads on this site.
 * @param {string} address
 * @param {Lesson[]} lessons
 * @param {Lesson} current
 */
function resolve(address, lessons, current) {
  if (isAbsolute(address) || address.startsWith("#v=")) return address;
  const [path = "", anchor] = address.split("#");
  const section = anchor && slug(unescaped(anchor));
  if (path && !path.endsWith(".md")) return `files/${address}`;
  const name = unescaped(path).split("/").at(-1) ?? "";
  const id = name.replace(/^[\d-]*(.+)\.md$/, "$1");
  const lesson = path ? (lessons.find(({ file }) => file.normalize() === name) ?? lessons.find((other) => other.id.normalize() === id)) : current;
  return linkTo({ lesson: lesson?.id ?? id, section });
}

/**
 * Returns what draws the pieces of a lesson's Markdown, which share their anchors and references.
 * @param {Lesson[]} lessons
 * @param {Lesson} lesson
 * @returns {Prose}
 */
export function proseOf(lessons, lesson) {
  const { question, solution, closing } = lesson.exercise;
  const references = {};
  markdown.parse([...lesson.parts.map((part) => part.markdown), question, solution, closing].join("\n"), references);
  /** @type {Map<string, number>} */
  const anchors = new Map();

  return (text = "") => {
    // In a template no image is fetched before its address is mended.
    const { content } = el("template", { innerHTML: markdown.render(text, references) });
    for (const code of content.querySelectorAll("code.language-llvm")) code.replaceWith(highlighted(code.textContent.trimEnd()));
    for (const code of content.querySelectorAll("code.language-console")) {
      code.replaceChildren(...code.textContent.split(/^(\$ .*)/m).map((piece, i) => (i % 2 ? el("b", {}, piece) : piece)));
    }
    for (const block of content.querySelectorAll("pre")) block.tabIndex = 0; // it may scroll
    for (const heading of content.querySelectorAll("h1, h2, h3, h4, h5, h6")) {
      const name = slug(heading.textContent.normalize());
      const earlier = anchors.get(name) ?? 0;
      anchors.set(name, earlier + 1);
      Object.assign(heading, { id: `section-${name}${earlier ? `-${earlier}` : ""}`, tabIndex: -1 });
    }
    for (const link of content.querySelectorAll("a")) link.href = resolve(link.getAttribute("href") ?? "", lessons, lesson);
    for (const image of content.querySelectorAll("img")) {
      const address = image.getAttribute("src") ?? "";
      // The page loads nothing from elsewhere.
      if (/^(https?:)?\/\//i.test(address)) image.replaceWith(el("a", { href: address }, image.alt || address));
      else image.src = resolve(address, lessons, lesson);
    }
    return content.firstElementChild ? el("div", { className: "prose" }, content) : undefined;
  };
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
