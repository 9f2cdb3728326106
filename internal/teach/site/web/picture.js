// One run of both functions: the inputs, each instruction's bits, and what is compared.

import { differences, legend, value, widthOf } from "./bits.js";
import { badge, el, fill, refill } from "./dom.js";
import { Inputs } from "./inputs.js";
import { drawRun } from "./run.js";

/** @import {Picture} from "./api.js" */
/** @import {Child} from "./dom.js" */

const captions = {
  same: "The source's choices below match the target's.",
  free: "The source promises nothing on this input, or in some lanes, so there the target may do anything.",
  assumed: "The two results differ on this input. The proof allows that only by its assumptions.",
  differs: "The target's choices below give what no choices of the source do.",
};

export class PictureView {
  #title = el("h2", {});
  #inputs;
  #hint = el("p", { className: "aside" }, "Click a bit, or type a value such as -0.0, +snan(0x1) or poison.");
  #caption = el("p", { className: "caption", role: "status" });
  #runs = el("div", { className: "runs" });

  /**
   * @param {string} id starts the ids of the picture's controls
   * @param {(inputs: string[]) => Promise<void>} [run] makes the inputs editable
   */
  constructor(id, run) {
    this.#inputs = new Inputs(id, run);
    const head = el("div", { className: "picture-head" }, this.#title, legend());
    this.element = el("section", { className: "card picture", hidden: true }, head, this.#inputs.element, this.#hint, this.#caption, this.#runs);
  }

  /** Marks the picture as being about an older text. */
  outdate() {
    this.#inputs.forget();
    Object.assign(this.element, { ariaBusy: "true", inert: true });
    this.element.style.minHeight = "";
  }

  clear() {
    this.#inputs.forget();
    Object.assign(this.element, { ariaBusy: "false", hidden: true });
    for (const part of [this.#title, this.#inputs.element, this.#caption, this.#runs]) fill(part);
  }

  /** A shorter picture would shorten the page, and so scroll the inputs from under the pointer. */
  #reveal() {
    const { inert, hidden, offsetHeight, style } = this.element;
    style.minHeight = inert || hidden ? "" : `${offsetHeight}px`;
    Object.assign(this.element, { ariaBusy: "false", inert: false, hidden: false });
  }

  /**
   * @param {Picture} picture
   * @param {string} title
   * @param {string} [reason] why the runs differ
   * @param {Child} [control]
   */
  show(picture, title, reason, control) {
    this.#reveal();
    this.#title.textContent = title;
    this.#inputs.show(picture);
    this.#hint.hidden = !this.#inputs.editable;
    refill(this.#caption, reason || captions[picture.outcome], control);
    const { environment = [], parting, source, target } = picture;
    const facts = el("ul", {}, ...environment.map((fact) => el("li", {}, fact)));
    fill(
      this.#runs,
      environment.length > 0 && el("div", { className: "environment" }, el("h3", {}, "Memory and surroundings"), facts),
      parting && el("p", { className: "parting" }, parting),
      el("div", { className: "sides" }, drawRun("Source", source), drawRun("Target", target)),
      comparison(picture),
    );
    // Casts keep the top of a payload, so exponents are padded until the payloads start in one column.
    const scalars = [source, target].flatMap(({ steps = [], result = [] }) => [...steps.flatMap(({ lanes = [] }) => lanes), ...result]);
    const floats = scalars.flatMap(({ fields = [] }) => fields.filter(({ role }) => role === "exponent"));
    this.element.style.setProperty("--exponent", String(Math.max(0, ...floats.map(({ bits }) => bits.length))));
    this.element.style.setProperty("--bits", String(Math.max(16, ...scalars.filter(({ fields = [] }) => fields.length > 1).map(widthOf))));
  }

  /**
   * Keeps the inputs, so that they can be corrected, and drops the runs, which are not theirs.
   * @param {string} message
   * @param {Child} control
   */
  complain(message, control) {
    this.#reveal();
    this.#title.textContent = "Your input";
    refill(this.#caption, badge("error", message), control);
    fill(this.#runs);
  }
}

/**
 * The source's allowed set beside the target's value, lane by lane.
 * @param {Picture} picture
 */
function comparison({ source, target, allowed, place, outcome, assumes = [] }) {
  const lanes = (target.result ?? []).map((got, lane, all) => {
    const own = source.result?.[lane];
    const equal = own?.constant === got.constant && own.meaning === got.meaning;
    const { members = own ? [own] : [], more = "" } = (outcome !== "assumed" && allowed?.[lane]) || {};
    const marks = outcome === "differs" || outcome === "assumed";
    const gaps = members.map((member) => (marks ? differences(got, member) : []));
    const nearest = gaps.toSorted((a, b) => a.length - b.length)[0] ?? [];
    const items = members.map((member, i) => {
      const taken = outcome !== "differs" && equal && member.constant === got.constant;
      const remarks = [...(member.rules ?? []), ...(taken ? ["✓ this run"] : [])];
      return el("li", { className: taken ? "taken" : "" }, value(member, { marked: gaps[i], remarks }));
    });
    const where = all.length > 1 ? `${place}, lane ${lane}` : place;
    const heading = el("h3", {}, outcome === "assumed" ? "The source gives " : "The source allows ", el("small", {}, where));
    return el(
      "div",
      { className: "sides" },
      el("div", {}, heading, el("ul", {}, ...items), el("p", { className: "aside" }, more)),
      el("div", {}, el("h3", {}, "The target gives ", el("small", {}, where)), value(got, { marked: nearest })),
    );
  });
  const endings = {
    same: badge("valid", "The source can match this run"),
    free: badge("valid", "The source allows this run"),
    assumed: badge("conditional", "The results differ, as the licence or assumption permits"),
    differs: badge("invalid", "No run of the source matches"),
  };
  const excuses = assumes.map((text) => el("p", { className: "aside" }, `Assumes: ${text}`));
  return el("div", { className: "comparison" }, ...lanes, el("p", {}, endings[outcome]), ...excuses);
}
