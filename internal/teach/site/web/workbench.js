// The two editors, and all that is said about the pair in them.

import { ask, Latest } from "./api.js";
import { badge, byId, el, fill, refill } from "./dom.js";
import { Editor } from "./editor.js";
import { drawPicture } from "./picture.js";

/** @import {Catalog, Finding, Pair, Question, Refusal, Suggestion} from "./api.js" */

/** Milliseconds without a key before a check starts. */
const typingPause = 120;

const openingExample = "reduce_precision";

/**
 * @param {Pair} pair
 * @returns {Question}
 */
export const questionOf = ({ source, target, nan }) => ({ source, target, nan, denormal: "" });

/** @type {Record<string, string>} */
const summaries = {
  valid: "The target refines the source, for every input.",
  conditional: "The target refines the source, given the assumptions below.",
};

export class Workbench {
  #source = new Editor(byId("div", "source"), "source", () => this.#typed());
  #target = new Editor(byId("div", "target"), "target", () => this.#typed());
  #example = byId("select", "example");
  #nan = byId("select", "nan");
  #denormal = byId("select", "denormal");
  #verdict = byId("div", "verdict");
  #suggestions = byId("div", "suggestions");
  #models = byId("div", "models");
  #picture = byId("div", "picture");

  #checking = new Latest();
  #tracing = new Latest();
  #pause = 0;
  /** @type {string[] | undefined} the inputs that the user chose */
  #inputs;
  #examples;
  #changed;

  /**
   * @param {Catalog} catalog
   * @param {(question: Question) => void} changed is called when the user changes the question
   */
  constructor(catalog, changed) {
    this.#changed = () => changed(this.question);
    const groups = catalog.lessons.map(({ title, parts }) => ({ title, pairs: parts.flatMap(({ pair }) => (pair?.name ? [pair] : [])) }));
    this.#examples = groups.flatMap(({ pairs }) => pairs);
    const option = (/** @type {Pair} */ pair) => new Option(pair.name, String(this.#examples.indexOf(pair)));
    const lists = groups.map(({ title, pairs }) => pairs.length > 0 && el("optgroup", { label: title }, ...pairs.map(option)));
    fill(this.#example, el("option", { value: "-1", hidden: true }, "your own"), ...lists);
    fill(this.#nan, new Option("by the triple, or generic", ""), ...catalog.models.map((model) => new Option(model)));
    fill(this.#denormal, new Option("as written", ""), ...catalog.denormalModes.map((mode) => new Option(mode)));

    this.#example.onchange = () => {
      const pair = this.#examples[Number(this.#example.value)];
      if (pair) this.#adopt(questionOf(pair));
    };
    this.#nan.onchange = this.#denormal.onchange = () => this.#adopt(this.question);
  }

  /** @returns {Question} */
  get question() {
    return { source: this.#source.text, target: this.#target.text, nan: this.#nan.value, denormal: this.#denormal.value, inputs: this.#inputs };
  }

  /** What the page opens on. */
  get opening() {
    const pair = this.#examples.find(({ name }) => name === openingExample) ?? this.#examples[0];
    return pair ? questionOf(pair) : this.question;
  }

  /** @param {Question} question */
  open({ source, target, nan, denormal, inputs }) {
    this.#source.text = source;
    this.#target.text = target;
    this.#nan.value = nan;
    this.#denormal.value = denormal;
    this.#inputs = inputs;
    this.#check({ ...this.question, nan, denormal });
  }

  /** @param {Question} question */
  #adopt(question) {
    this.open(question);
    this.#changed();
  }

  #typed() {
    this.#inputs = undefined;
    this.#abandon();
    this.#pause = setTimeout(() => {
      this.#changed();
      this.#check(this.question);
    }, typingPause);
  }

  /** Stops the work on the last question, and marks its answers as out of date. */
  #abandon() {
    clearTimeout(this.#pause);
    this.#checking.stop();
    this.#tracing.stop();
    for (const part of [this.#verdict, this.#suggestions, this.#models, this.#picture]) part.ariaBusy = "true";
  }

  /**
   * @param {HTMLElement} part
   * @param {...import("./dom.js").Child} children
   */
  #show(part, ...children) {
    refill(part, ...children);
    part.ariaBusy = "false";
  }

  /** @param {Question} question */
  #check(question) {
    this.#abandon();
    const same = (/** @type {Pair} */ pair) => pair.source.trim() === question.source && pair.target.trim() === question.target;
    this.#example.value = String(this.#examples.findIndex(same));
    this.#checking.run(
      async (signal) => {
        const finding = await ask("check", question, signal);
        this.#showVerdict(finding);
        if (!question.inputs) this.#showPicture(finding, false);
        else this.#trace(question.inputs);
        await this.#followUp(question, finding, signal);
      },
      (refusal) => this.#showRefusal(refusal),
    );
  }

  /**
   * Asks what is worth asking once a pair is decided. A refusal here leaves the verdict standing.
   * @param {Question} question
   * @param {Finding} finding
   * @param {AbortSignal} signal
   */
  async #followUp(question, { verdict, nan }, signal) {
    const decided = verdict !== "unknown" && verdict !== "unsupported";
    const excuse = (/** @type {Error} */ error) => {
      signal.throwIfAborted();
      return [el("p", { className: "aside" }, error.message)];
    };
    if (verdict !== "invalid") this.#show(this.#suggestions);
    const table = decided ? await ask("models", question, signal).then((all) => [this.#table(all, nan)], excuse) : [];
    this.#show(this.#models, ...table);
    if (verdict === "invalid") {
      this.#show(this.#suggestions, ...(await ask("suggest", question, signal).then((all) => this.#buttons(all), excuse)));
    }
  }

  /** @param {Finding} finding */
  #showVerdict({ verdict, reason, nan, ms, assumes = [], warnings = [], notes = [] }) {
    for (const editor of [this.#source, this.#target]) editor.mark([]);
    const remarks = [...assumes.map((s) => `Assumes: ${s}`), ...warnings.map((s) => `Warning: ${s}`), ...notes];
    this.#show(
      this.#verdict,
      badge(verdict),
      el("div", {}, el("p", { className: "reason" }, reason || summaries[verdict]), ...remarks.map((s) => el("p", { className: "aside" }, s))),
      el("p", { className: "aside timing" }, `${nan}, ${ms.toFixed(1)} ms`),
    );
  }

  /** @param {Refusal} refusal */
  #showRefusal({ mistakes, message }) {
    for (const editor of [this.#source, this.#target]) editor.mark(mistakes);
    this.#show(this.#verdict, badge("error", "not checked"), el("p", { className: "reason" }, message));
    for (const part of [this.#suggestions, this.#models, this.#picture]) this.#show(part);
  }

  /**
   * @param {Finding[]} findings
   * @param {string} current
   */
  #table(findings, current) {
    const rows = findings.map(({ nan, verdict, reason }) => {
      const pick = el("button", { id: `model-${nan}`, type: "button", ariaPressed: String(nan === current) }, nan);
      pick.onclick = () => this.#adopt({ ...this.question, nan });
      return el("tr", { title: reason }, el("th", { scope: "row" }, pick), el("td", {}, badge(verdict)));
    });
    return el("table", {}, el("caption", {}, "Under each NaN model"), el("tbody", {}, ...rows));
  }

  /** @param {Suggestion[]} suggestions */
  #buttons(suggestions) {
    const buttons = suggestions.map(({ description, source, target }) => {
      const onclick = () => this.#adopt({ source, target, nan: this.#nan.value, denormal: "" });
      return el("button", { type: "button", onclick }, description);
    });
    return buttons.length ? [el("h3", {}, "Proved ways to mend it"), ...buttons] : [];
  }

  /** @param {string[]} inputs */
  #trace(inputs) {
    this.#inputs = inputs;
    this.#picture.ariaBusy = "true";
    this.#tracing.run(
      async (signal) => this.#showPicture(await ask("trace", this.question, signal), true),
      ({ message }) => {
        // The last picture stays, so that the value can be corrected.
        const complaint = el("p", { className: "caption", role: "alert" }, badge("error", message), this.#forgetButton());
        this.#picture.querySelector(".caption")?.remove();
        const head = this.#picture.querySelector(".picture-head");
        if (head) head.after(complaint);
        else fill(this.#picture, complaint);
        this.#picture.ariaBusy = "false";
      },
    );
  }

  #forgetButton() {
    return el("button", { type: "button", onclick: () => this.#adopt({ ...this.question, inputs: undefined }) }, "Let the verifier choose");
  }

  /**
   * @param {Finding} finding
   * @param {boolean} chosen whether the user chose the inputs
   */
  #showPicture({ picture, reason }, chosen) {
    const sentence = picture?.matches
      ? "The source's choices below match the target's."
      : chosen
        ? reason
        : "The target's choices below give what no choices of the source do.";
    const caption = el("p", { className: "caption" }, sentence, chosen && this.#forgetButton());
    if (!picture) return this.#show(this.#picture, chosen && caption);
    const title = chosen ? "Your input" : picture.matches ? "A sample run" : "Counterexample";
    const changed = (/** @type {string[]} */ inputs) => {
      this.#trace(inputs);
      this.#changed();
    };
    this.#show(this.#picture, drawPicture(picture, { id: "run", title, caption, changed }));
  }
}
