// Starts the page, and shows whatever its address names.

import { ask } from "./api.js";
import { byId } from "./dom.js";
import { showLesson } from "./lessons.js";
import { linkTo, readLink } from "./link.js";
import { recall, remember } from "./storage.js";
import { Workbench } from "./workbench.js";

/** @import {Catalog} from "./api.js" */

/** @param {string} text */
function notify(text) {
  Object.assign(byId("p", "notice"), { textContent: text, hidden: !text });
}

function startThemeSwitch() {
  const { style } = document.documentElement;
  style.colorScheme = recall("theme") ?? "";
  byId("button", "theme").onclick = () => {
    const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    remember("theme", (style.colorScheme = dark ? "light" : "dark"));
  };
}

function startCopyButton() {
  const button = byId("button", "copy-link");
  const label = button.textContent;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(location.href);
      button.textContent = "✓ Copied";
      setTimeout(() => (button.textContent = label), 1500);
    } catch {
      // Browsers keep the clipboard from a page that comes over plain HTTP from another machine.
      prompt("Copy this link:", location.href);
    }
  };
}

/** @param {"workbench" | "lessons"} name */
function showView(name) {
  for (const view of ["workbench", "lessons"]) {
    byId("main", view).hidden = view !== name;
    byId("a", `to-${view}`).ariaCurrent = view === name ? "page" : null;
  }
  byId("a", `to-${name}`).hash = location.hash;
  scrollTo(0, 0);
}

/** @param {Catalog} catalog */
function start(catalog) {
  const workbench = new Workbench(catalog, (question) => {
    const link = (byId("a", "to-workbench").hash = linkTo({ question }));
    if (!byId("main", "workbench").hidden) history.replaceState(null, "", link);
  });
  byId("a", "to-lessons").hash = linkTo({ lesson: catalog.lessons[0]?.id ?? "" });

  const follow = () => {
    const place = readLink(location.hash);
    const lesson = catalog.lessons.find(({ id }) => id === place?.lesson);
    if (!place) notify("This link is damaged, or comes from a later release of fpverify.");
    else notify(place.lesson !== undefined && !lesson ? `This server has no lesson “${place.lesson}”.` : "");
    document.title = `${lesson?.title ?? "Playground"} · fpverify`;
    showView(lesson ? "lessons" : "workbench");
    if (lesson) showLesson(catalog.lessons, lesson);
    else workbench.open(place?.question ?? workbench.opening);
  };
  addEventListener("hashchange", follow);
  follow();
}

startThemeSwitch();
startCopyButton();
ask("catalog", undefined).then(start, (/** @type {Error} */ error) => notify(error.message));
