// Elements are built from nodes and strings, so what a user typed is never read as markup.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...Child} children
 */
export function el(tag, properties, ...children) {
  const element = document.createElement(tag);
  fill(element, ...children);
  Object.assign(element, properties);
  return element;
}

/**
 * Replaces an element's children; those that are false, undefined or empty are left out.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * Is fill, and returns the focus to the element that has the id of the one that had it.
 * @param {Element} element
 * @param {...Child} children
 */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement?.id : undefined;
  fill(element, ...children);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} id
 */
export function byId(tag, id) {
  const element = document.querySelector(`${tag}#${id}`);
  if (!element) throw new Error(`the page has no ${tag}#${id}`);
  return /** @type {HTMLElementTagNameMap[K]} */ (element);
}

/** @type {Record<string, string>} */
const symbols = { valid: "✓", conditional: "≈", invalid: "✗", unknown: "?", unsupported: "–", error: "!" };

/**
 * A verdict as a symbol, a word and a colour.
 * @param {string} verdict
 * @param {string} [text]
 */
export function badge(verdict, text = verdict) {
  return el("span", { className: `badge ${verdict}` }, el("span", { ariaHidden: "true" }, `${symbols[verdict]} `), text);
}
