// Starts the page, and shows whatever its address names.

import { connect } from "./api.js";
import { copy } from "./clipboard.js";
import { byId } from "./dom.js";
import { showLesson } from "./lessons.js";
import { linkTo, readLink } from "./link.js";
import { recall, remember } from "./storage.js";
import { address, startTrail } from "./trail.js";
import { Workbench } from "./workbench.js";

/** @import {Catalog} from "./api.js" */

/** @param {string} text */
function notify(text) {
  Object.assign(byId("p", "notice"), { className: "notice", textContent: text, hidden: !text });
}

function startThemeSwitch() {
  const { style } = document.documentElement;
  style.colorScheme = recall("theme") ?? "";
  byId("button", "theme").onclick = () => {
    const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    remember("theme", (style.colorScheme = dark ? "light" : "dark"));
  };
}

/** @param {"workbench" | "lessons"} name */
function showView(name) {
  for (const view of ["workbench", "lessons"]) {
    byId("main", view).hidden = view !== name;
    byId("a", `to-${view}`).ariaCurrent = view === name ? "page" : null;
  }
}

/** @param {number} y */
function scrollBack(y) {
  // What filled the page down to there may still be on its way.
  document.body.style.minHeight = y ? `${y + innerHeight}px` : "";
  scrollTo(0, y);
}

/** @param {Catalog} catalog */
function start(catalog) {
  const { lessons } = catalog;
  const named = (/** @type {string | null | undefined} */ name) => lessons.find(({ id }) => id === name);
  const pointTo = (/** @type {string} */ view, /** @type {string} */ link) => byId("a", `to-${view}`).setAttribute("href", link);
  const workbench = new Workbench(catalog, (link) => pointTo("workbench", link));
  pointTo("workbench", linkTo({ question: workbench.opening }));
  pointTo("lessons", linkTo({ lesson: (named(recall("lesson")) ?? lessons[0])?.id ?? "" }));

  let first = true;
  startTrail((link, scroll) => {
    const place = readLink(link);
    const lesson = named(place?.lesson);
    if (!place) notify("This link is damaged, or comes from a later release of fpverify.");
    else notify(place.lesson !== undefined && !lesson ? `This site has no lesson “${place.lesson}”.` : "");
    document.title = `${lesson?.title ?? "Playground"} · fpverify`;
    showView(lesson ? "lessons" : "workbench");
    if (lesson) {
      workbench.leave();
      showLesson(lessons, lesson);
      remember("lesson", lesson.id);
      pointTo("lessons", linkTo({ lesson: lesson.id }));
    } else workbench.open(place?.question ?? workbench.opening);
    const section = place?.section ? document.getElementById(`section-${place.section}`) : null;
    if (!first) (section ?? document.querySelector("main:not([hidden]) h1"))?.focus({ preventScroll: true });
    scrollBack(scroll ?? 0);
    if (scroll === undefined) section?.scrollIntoView();
    first = false;
  });
}

notify("");
startThemeSwitch();
const copyLink = byId("button", "copy-link");
copyLink.onclick = () => copy(copyLink, address());
connect().then(start, (/** @type {Error} */ error) => notify(`The lessons could not be loaded: ${error.message}`));
