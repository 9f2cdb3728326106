// The card under the editors: the verdict, the other pairs, the NaN models and the ways to mend.

import { copy } from "./clipboard.js";
import { badge, byId, el, refill } from "./dom.js";
import { nameOf } from "./words.js";

/** @import {Finding, Question, Refusal, Suggestion} from "./api.js" */
/** @import {Child} from "./dom.js" */
/**
 * What the card's buttons do to the question.
 * @typedef {object} Actions
 * @property {(change: Partial<Question>) => void} adjust changes a setting
 * @property {(change: Partial<Question>) => void} replace changes the texts
 * @property {(side: "source" | "target") => void} split fills both editors from one
 */

/** @type {Record<string, string>} */
const summaries = {
  valid: "The target refines the source, for every input.",
  conditional: "The target refines the source, given the assumptions below.",
};

/** @param {...Child} children */
const aside = (...children) => el("p", { className: "aside" }, ...children);

/**
 * @param {() => void} onclick
 * @param {...Child} children
 */
const button = (onclick, ...children) => el("button", { type: "button", onclick }, ...children);

/** @param {Question} question */
const switchesOf = ({ switches = "" }) => switches.split(" ").filter(Boolean);

export class Outcome {
  #verdict = byId("div", "verdict");
  #pairs = byId("div", "pairs");
  #models = byId("div", "models");
  #suggestions = byId("div", "suggestions");
  #review = byId("button", "copy-review");
  #mends = emptyMends();
  #actions;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
  }

  /** Marks all as being about an older text. A suggestion for that would undo the typing since. */
  outdate() {
    for (const part of [this.#verdict, this.#pairs, this.#models, this.#suggestions]) part.ariaBusy = "true";
    this.#suggestions.inert = true;
  }

  /**
   * @param {HTMLElement} part
   * @param {...Child} children
   */
  #show(part, ...children) {
    refill(part, ...children);
    Object.assign(part, { ariaBusy: "false", inert: false });
  }

  /**
   * @param {Finding} finding
   * @param {Question} question
   */
  showVerdict({ verdict, reason, nan, ms, source, target, pairs, command, assumes = [], warnings = [], notes = [] }, question) {
    const say = (/** @type {string} */ text) => this.#withButtons(text, question);
    const words = el(
      "div",
      {},
      el("p", { className: "reason" }, ...say(reason || (summaries[verdict] ?? ""))),
      ...assumes.map((text) => aside(...say(`Assumes: ${text}`))),
      ...warnings.map((text) => el("p", { className: "warning" }, ...say(`Warning: ${text}`))),
      ...notes.map((text) => aside(...say(text))),
      command && this.#command(command),
      el("p", { className: "aside compared" }, `Compared @${source} with @${target}, under the ${nan} NaN model, in ${ms.toFixed(1)} ms.`),
      this.#switches(question),
    );
    this.#show(this.#verdict, badge(verdict), words);
    this.#show(this.#pairs, ...(pairs ? this.#pairButtons(pairs, source) : []));
    this.#review.disabled = false;
    if (verdict === "unknown" || verdict === "unsupported") this.#show(this.#models);
    const { heading, list } = (this.#mends = emptyMends());
    this.#show(this.#suggestions, ...(verdict === "invalid" ? [heading, list] : []));
  }

  /**
   * @param {Refusal} refusal
   * @param {Question} question
   */
  showRefusal({ message, mistakes }, question) {
    const side = mistakes.find(({ whole }) => whole)?.side;
    const split = (side === "source" || side === "target") && button(() => this.#actions.split(side), `Fill both editors from the ${side}`);
    const words = el("div", {}, el("p", { className: "reason" }, message), split, this.#switches(question));
    this.#show(this.#verdict, badge("error", "not checked"), words);
    for (const part of [this.#pairs, this.#models, this.#suggestions]) this.#show(part);
    this.#review.disabled = true;
  }

  /**
   * Turns each switch of the command that a sentence names into a button that sets it.
   * @param {string} text
   * @param {Question} question
   */
  #withButtons(text, question) {
    return text.split(/((?<= )--[a-z][a-z-]*(?:=[\w-]+)?)/).map((piece, i) => {
      const name = i % 2 ? nameOf(piece) : undefined;
      if (!name) return piece;
      const switches = [...new Set([...switchesOf(question), piece])].join(" ");
      return button(() => this.#actions.adjust(piece.startsWith("--nan=") ? { nan: piece.slice("--nan=".length) } : { switches }), name);
    });
  }

  /** @param {Question} question */
  #switches(question) {
    const words = switchesOf(question);
    const drop = (/** @type {string} */ word) => {
      const switches = words.filter((other) => other !== word).join(" ");
      return Object.assign(button(() => this.#actions.adjust({ switches }), `${nameOf(word) ?? word} ✕`), { title: "Return to the default" });
    };
    return words.length > 0 && el("p", { id: "switches", className: "aside" }, "With ", ...words.map(drop));
  }

  /** @param {string} command */
  #command(command) {
    const take = button(() => copy(take, command), "Copy the command");
    const shown = el("details", {}, el("summary", {}, "Show it"), el("pre", { id: "command", tabIndex: 0 }, command));
    return el("div", { className: "command" }, aside("The command line has more time, and can run Z3 or cvc5. ", take), shown);
  }

  /**
   * @param {Finding[]} pairs
   * @param {string} shown
   */
  #pairButtons(pairs, shown) {
    const buttons = pairs.map(({ source, verdict }, i) => {
      const pick = button(() => this.#actions.adjust({ pair: source, inputs: undefined }), `@${source} `, badge(verdict));
      return Object.assign(pick, { id: `pair-${i}`, ariaPressed: String(source === shown) });
    });
    return [el("h3", {}, `${pairs.length} pairs`), el("div", {}, ...buttons)];
  }

  /**
   * @param {Finding[] | Error} findings
   * @param {string} current
   */
  showModels(findings, current) {
    if (findings instanceof Error) return this.#show(this.#models, aside(findings.message));
    const rows = findings.map(({ nan, verdict, reason }) => {
      const pick = Object.assign(button(() => this.#actions.adjust({ nan }), nan), { id: `model-${nan}`, ariaPressed: String(nan === current) });
      return el("tr", { title: reason }, el("th", { scope: "row" }, pick), el("td", {}, badge(verdict)));
    });
    this.#show(this.#models, el("table", {}, el("caption", {}, "Under each NaN model"), el("tbody", {}, ...rows)));
  }

  /**
   * Adds those that are new. The others stay in place, as a click may be under way.
   * @param {Suggestion[] | Error} suggestions
   * @param {boolean} more whether the search goes on
   */
  addSuggestions(suggestions, more) {
    const { heading, list, status } = this.#mends;
    for (const { description, source, target, conditional } of suggestions instanceof Error ? [] : suggestions) {
      if ([...list.children].some(({ firstChild }) => firstChild?.textContent === description)) continue;
      status.before(button(() => this.#actions.replace({ source, target, denormal: "" }), description, conditional && el("small", {}, " (conditional)")));
    }
    if (list.querySelector("button")) heading.textContent = "Proved ways to mend it";
    if (more) return;
    const none = list.querySelector("button") ? "" : "None was found.";
    Object.assign(status, { ariaBusy: "false", textContent: suggestions instanceof Error ? suggestions.message : none });
  }
}

function emptyMends() {
  const status = el("small", { ariaBusy: "true" }, "searching…");
  return { heading: el("h3", {}, "Ways to mend it"), list: el("div", {}, status), status };
}
