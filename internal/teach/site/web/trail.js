// The browser's history. Each entry keeps its own link and scroll position, so that Back returns to
// the work that was on the screen.

/** @typedef {{id: number, link: string, scroll: number | undefined}} Entry */

/** @type {Map<number, Entry>} the entries of this visit, which are newer than what the browser has of them */
const entries = new Map();

/** @param {string} link */
function newEntry(link) {
  /** @type {Entry} */
  const entry = { id: Math.random(), link, scroll: undefined };
  entries.set(entry.id, entry);
  return entry;
}

function arrive() {
  const entry = entries.get(history.state?.id) ?? Object.assign(newEntry(location.hash), { scroll: history.state?.scroll });
  entry.link ||= location.hash;
  return entry;
}

let current = arrive();

/** @type {(link: string, scroll: number | undefined) => void} */
let show = () => {};

/** Writes the current entry into the address bar. */
export function save() {
  try {
    history.replaceState(current, "", current.link || location.href);
  } catch {
    // Safari limits how often. The next call makes up for it.
  }
}

/**
 * Changes the current entry, and is cheap enough for every key.
 * @param {string} link
 */
export function amend(link) {
  current.link = link;
}

/**
 * Starts a new entry for what is about to replace the screen's content.
 * @param {string} link
 */
export function push(link) {
  if (link === current.link) return;
  current.scroll = scrollY;
  save();
  current = newEntry(link);
  history.pushState(current, "", link);
}

/** Returns the address of what is on the screen. */
export const address = () => new URL(current.link, location.href).href;

/** @param {typeof show} follow shows a link, at a scroll position if it was seen before */
export function startTrail(follow) {
  show = follow;
  history.scrollRestoration = "manual";
  const returned = () => {
    current = arrive();
    save();
    show(current.link, current.scroll);
  };
  addEventListener("popstate", () => {
    current.scroll = scrollY;
    returned();
  });
  addEventListener("scrollend", () => {
    current.scroll = scrollY;
    save();
  });
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
    if (!link || !link.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    push(link);
    show(link, undefined);
  });
  returned();
}
