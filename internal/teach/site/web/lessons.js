// The list of lessons, and the one that is open.

import { badge, byId, el, fill } from "./dom.js";
import { drawExercise } from "./exercise.js";
import { linkTo } from "./link.js";
import { drawPair, openLink, proseOf } from "./prose.js";
import { recall, remember } from "./storage.js";

/** @import {Lesson, Pair} from "./api.js" */
/** @import {Child} from "./dom.js" */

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
    return el("li", {}, el("a", { href: linkTo({ lesson: id }), ariaCurrent: id === current.id ? "page" : null }, el("span", {}, title), done));
  });
  fill(byId("ol", "contents"), ...items);
}

/**
 * @param {Lesson[]} lessons
 * @param {Lesson} lesson
 */
function draw(lessons, lesson) {
  const passed = () => {
    remember(`done:${lesson.id}`, "yes");
    if (byId("article", "lesson").contains(heading)) showContents(lessons, lesson);
  };
  const next = lessons[lessons.indexOf(lesson) + 1];
  const heading = el("h1", { tabIndex: -1 }, lesson.title);
  const prose = proseOf(lessons, lesson);
  return [
    heading,
    ...lesson.parts.map(({ pair, markdown }) => (pair ? example(pair) : prose(markdown))),
    drawExercise(lesson, prose, passed),
    prose(lesson.exercise.closing),
    next && el("a", { className: "next", href: linkTo({ lesson: next.id }) }, `Next: ${next.title} →`),
  ];
}

/** @type {Map<Lesson, Child[]>} a lesson comes back as it was left */
const drawn = new Map();

/**
 * @param {Lesson[]} lessons
 * @param {Lesson} lesson
 */
export function showLesson(lessons, lesson) {
  const parts = drawn.get(lesson) ?? draw(lessons, lesson);
  drawn.set(lesson, parts);
  showContents(lessons, lesson);
  fill(byId("article", "lesson"), ...parts);
}
