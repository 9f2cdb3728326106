// The two editors and the pickers, and when the verifier is asked about them.

import { ask, Latest } from "./api.js";
import { copy } from "./clipboard.js";
import { byId, el, fill } from "./dom.js";
import { Editor } from "./editor.js";
import { linkTo, questionOf } from "./link.js";
import { Outcome } from "./outcome.js";
import { PictureView } from "./picture.js";
import { address, amend, push, save } from "./trail.js";
import { describeModels } from "./words.js";

/** @import {Catalog, Finding, Pair, Question, Refusal} from "./api.js" */

/** Milliseconds without a key before a check starts. */
const typingPause = 120;

const openingExample = "reduce_precision";

export class Workbench {
  #source = new Editor(byId("div", "source"), "source", (inserted) => this.#typed("source", inserted));
  #target = new Editor(byId("div", "target"), "target", (inserted) => this.#typed("target", inserted));
  #example = byId("select", "example");
  #nan = byId("select", "nan");
  #denormal = byId("select", "denormal");
  /** @type {Pick<Question, "switches" | "pair" | "inputs">} the part of the question that has no control of its own */
  #choices = {};

  #outcome = new Outcome({
    adjust: (change) => this.#change({ ...this.question, ...change }),
    replace: (change) => this.#replace({ ...this.question, inputs: undefined, ...change }),
    split: (side) => this.#split(this.question[side]),
  });
  #picture = new PictureView("run", (inputs) => this.#trace(inputs));
  /** @type {Finding | undefined} the verdict on the screen */
  #finding;

  #checking = new Latest();
  #tracing = new Latest();
  #reviewing = new Latest();
  #pause = 0;
  #examples;
  #relinked;

  /**
   * @param {Catalog} catalog
   * @param {(link: string) => void} relinked is called when the link to the workbench changes
   */
  constructor(catalog, relinked) {
    this.#relinked = relinked;
    const groups = catalog.lessons.map(({ title, parts }) => ({ title, pairs: parts.flatMap(({ pair }) => (pair?.name ? [pair] : [])) }));
    this.#examples = groups.flatMap(({ pairs }) => pairs);
    const option = (/** @type {Pair} */ pair) => new Option(pair.name, String(this.#examples.indexOf(pair)));
    const lists = groups.map(({ title, pairs }) => pairs.length > 0 && el("optgroup", { label: title }, ...pairs.map(option)));
    fill(this.#example, el("option", { value: "-1", hidden: true }, "your own"), ...lists);
    fill(this.#nan, new Option("automatic", ""), ...catalog.models.map((model) => new Option(model)));
    fill(this.#denormal, new Option("as written", ""), ...catalog.denormalModes.map((mode) => new Option(mode)));
    fill(byId("dl", "model-list"), ...describeModels(catalog.models));
    byId("div", "picture").append(this.#picture.element);

    this.#example.onchange = () => {
      const pair = this.#examples[Number(this.#example.value)];
      if (pair) this.#replace(questionOf(pair));
    };
    this.#nan.onchange = this.#denormal.onchange = () => this.#change(this.question);
    const review = byId("button", "copy-review");
    review.onclick = () =>
      this.#reviewing.run(
        async (signal) => copy(review, (await ask("review", { ...this.question, link: address() }, signal)).markdown),
        (refusal) => this.#refused(refusal),
      );
  }

  /** @returns {Question} */
  get question() {
    return { source: this.#source.text, target: this.#target.text, nan: this.#nan.value, denormal: this.#denormal.value, ...this.#choices };
  }

  /** What the page opens on. */
  get opening() {
    const pair = this.#examples.find(({ name }) => name === openingExample) ?? this.#examples[0];
    return pair ? questionOf(pair) : this.question;
  }

  /**
   * Shows the question of a link. Undo does not lead back past it.
   * @param {Question} question
   */
  open(question) {
    this.#source.load(question.source);
    this.#target.load(question.target);
    this.#set(question);
    this.#relinked(linkTo({ question }));
    // A picker cannot hold a word that it does not list, and the verifier should refuse that word.
    this.#check({ ...this.question, nan: question.nan, denormal: question.denormal });
  }

  /** Stops all work, as another view takes the screen. */
  leave() {
    this.#abandon();
  }

  /** @param {Question} question */
  #set({ source, target, nan, denormal, switches, pair, inputs }) {
    this.#source.text = source;
    this.#target.text = target;
    this.#nan.value = nan;
    this.#denormal.value = denormal;
    this.#choices = { switches, pair, inputs };
  }

  #relink() {
    const link = linkTo({ question: this.question });
    amend(link);
    this.#relinked(link);
  }

  /** @param {Question} question */
  #change(question) {
    this.#set(question);
    this.#relink();
    save();
    this.#check(this.question);
  }

  /**
   * Puts other texts into the editors. Back returns to the old ones.
   * @param {Question} question
   */
  #replace(question) {
    push(linkTo({ question }));
    this.#change(question);
  }

  /**
   * @param {"source" | "target"} side
   * @param {string} inserted
   */
  #typed(side, inserted) {
    this.#abandon();
    this.#choices.inputs = undefined;
    if (inserted.includes("target triple")) this.#nan.value = "";
    if (inserted.includes("define ")) return this.#split(inserted, this.question[side]);
    this.#relink();
    this.#pause = setTimeout(() => this.#change(this.question), typingPause);
  }

  /**
   * Fills both editors from the first of the texts that holds both sides. Of the old question
   * nothing stays. If none does, the editors are checked as they are.
   * @param {...string} texts
   */
  #split(...texts) {
    const asItIs = () => this.#change(this.question);
    this.#abandon();
    this.#checking.run(async (signal) => {
      for (const text of new Set(texts)) {
        const { source, target } = await ask("split", { text }, signal);
        if (source && target) return this.#replace({ source, target, nan: "", denormal: "" });
      }
      asItIs();
    }, asItIs);
  }

  /** Stops the work on the last question, and marks its answers as out of date. */
  #abandon() {
    clearTimeout(this.#pause);
    for (const work of [this.#checking, this.#tracing, this.#reviewing]) work.stop();
    this.#outcome.outdate();
    this.#picture.outdate();
  }

  /** @param {Question} question */
  #check(question) {
    this.#abandon();
    const same = (/** @type {Pair} */ pair) => pair.source.trim() === question.source && pair.target.trim() === question.target;
    this.#example.value = String(this.#examples.findIndex(same));
    this.#checking.run(
      async (signal) => {
        const finding = (this.#finding = await ask("check", question, signal));
        for (const editor of [this.#source, this.#target]) editor.mark(finding.marks ?? []);
        this.#outcome.showVerdict(finding, question);
        this.#showPicture(finding);
        if (question.inputs) this.#trace(question.inputs);
        await this.#followUp({ ...question, pair: finding.source }, finding, signal);
      },
      (refusal) => this.#refused(refusal),
    );
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    for (const editor of [this.#source, this.#target]) editor.mark(refusal.mistakes);
    this.#outcome.showRefusal(refusal, this.question);
    this.#picture.clear();
  }

  /**
   * Asks what is worth asking once a pair is decided. A refusal here leaves the verdict standing.
   * @param {Question} question
   * @param {Finding} finding
   * @param {AbortSignal} signal
   */
  async #followUp(question, { verdict, nan }, signal) {
    const excuse = (/** @type {Error} */ error) => {
      signal.throwIfAborted();
      return error;
    };
    if (verdict === "unknown" || verdict === "unsupported") return;
    this.#outcome.showModels(await ask("models", question, signal).catch(excuse), nan);
    if (verdict !== "invalid") return;
    for (const hurry of [true, false]) {
      this.#outcome.addSuggestions(await ask("suggest", { ...question, hurry }, signal).catch(excuse), hurry);
    }
  }

  /** @param {Finding} finding */
  #showPicture({ picture }) {
    if (picture) this.#picture.show(picture, picture.outcome === "differs" ? "Counterexample" : "A sample run");
    else this.#picture.clear();
  }

  /**
   * Runs both sides on inputs. They enter the link only once they have been read.
   * @param {string[]} inputs
   */
  #trace(inputs) {
    const pair = this.#finding?.pairs && this.#finding.source;
    const forget = () => this.#change({ ...this.question, inputs: undefined });
    const button = el("button", { id: "forget-inputs", type: "button", onclick: forget }, "Let the verifier choose");
    this.#picture.element.ariaBusy = "true";
    return this.#tracing.run(
      async (signal) => {
        const { picture, verdict, reason } = await ask("trace", { ...this.question, pair, inputs }, signal);
        Object.assign(this.#choices, { pair, inputs });
        this.#relink();
        save();
        if (picture) this.#picture.show(picture, "Your input", reason, button);
        else this.#picture.complain(`On this input the pair is ${verdict}, but there is no run to show. ${reason || "A loop may be too long to follow."}`, button);
      },
      ({ message }) => {
        if (this.#choices.inputs === inputs) this.#choices.inputs = undefined;
        this.#picture.complain(message, button);
      },
    );
  }
}
