// The list of lessons, and the one that is open.

import { badge, byId, el, fill } from "./dom.js";
import { drawExercise } from "./exercise.js";
import { linkTo } from "./link.js";
import { drawPair, openLink, prose } from "./prose.js";
import { recall, remember } from "./storage.js";

/** @import {Lesson, Pair} from "./api.js" */

/** @param {Pair} pair */
function example(pair) {
  const claims = pair.claims.map(({ verdict, text }) => badge(verdict, text));
  return el("figure", { className: "card" }, drawPair(pair), el("figcaption", {}, ...claims, openLink(pair)));
}

/**
 * @param {Lesson[]} lessons
 * @param {Lesson} current
 */
function showContents(lessons, current) {
  const items = lessons.map(({ id, title }) => {
    const done = recall(`done:${id}`) !== null && el("span", { className: "done", role: "img", ariaLabel: "done" }, "✓");
    return el("li", {}, el("a", { href: linkTo({ lesson: id }), ariaCurrent: id === current.id ? "page" : null }, title, done));
  });
  fill(byId("ol", "contents"), ...items);
}

/**
 * @param {Lesson[]} lessons
 * @param {Lesson} lesson
 */
export function showLesson(lessons, lesson) {
  const passed = () => {
    remember(`done:${lesson.id}`, "yes");
    showContents(lessons, lesson);
  };
  const next = lessons[lessons.indexOf(lesson) + 1];
  const heading = el("h1", { tabIndex: -1 }, lesson.title);
  showContents(lessons, lesson);
  fill(
    byId("article", "lesson"),
    heading,
    ...lesson.parts.map(({ pair, markdown = "" }) => (pair ? example(pair) : markdown.trim() !== "" && prose(markdown))),
    drawExercise(lesson, passed),
    next && el("a", { className: "next", href: linkTo({ lesson: next.id }) }, `Next: ${next.title} →`),
  );
  heading.focus({ preventScroll: true });
}
