// The arguments of a pictured run, to type over or to flip bit by bit. The controls stay in place
// from one run to the next, so that a click that ends the typing still lands on its bit.

import { flipped, Switches, value } from "./bits.js";
import { el, fill } from "./dom.js";
import { highlighted } from "./editor.js";

/** @import {Picture, Scalar} from "./api.js" */
/** @typedef {(change: (old: Scalar) => string) => void} Change */

/** One lane of an argument. */
class Input {
  #box;
  #meaning = el("b", {});
  #switches;
  /** Whether the box holds typing that has not been entered. */
  #typing = false;

  /**
   * @param {string} id
   * @param {string} name
   * @param {Scalar} scalar
   * @param {Change} change
   */
  constructor(id, name, scalar, change) {
    this.scalar = scalar;
    this.#box = el("input", { id, ariaLabel: `The value of ${name}`, spellcheck: false, autocapitalize: "off", autocomplete: "off" });
    this.#box.oninput = () => (this.#typing = true);
    this.#box.onchange = () => {
      const typed = this.#box.value;
      this.#typing = false;
      change(() => typed);
    };
    this.#switches = new Switches(id, name, (bit) => change((old) => flipped(old, bit)));
    const head = el("div", { className: "input-name" }, highlighted(name), this.#box, this.#meaning);
    this.element = el("div", { className: "input" }, head, this.#switches.element);
  }

  /** @param {Scalar} scalar */
  show(scalar) {
    this.scalar = scalar;
    if (!this.#typing) this.#box.value = scalar.constant;
    this.#box.size = Math.max(12, scalar.constant.length + 1);
    this.#meaning.textContent = this.#meaning.title = scalar.meaning;
    this.#switches.show(scalar);
  }
}

export class Inputs {
  element = el("div", { className: "inputs" });
  #prefix;
  #run;
  /** @type {Map<string, Input>} */
  #inputs = new Map();
  /** Each change waits for the last, whose value it may build on. */
  #turn = Promise.resolve();
  #era = 0;

  /**
   * @param {string} prefix starts the ids of the controls
   * @param {(inputs: string[]) => Promise<void>} [run] makes the inputs editable
   */
  constructor(prefix, run) {
    this.#prefix = prefix;
    this.#run = run;
  }

  /** Drops the changes that are still waiting, as they were meant for another pair. */
  forget() {
    this.#era++;
  }

  /** @param {Picture} picture */
  show({ inputs, fixed }) {
    /** @type {Map<string, Input>} */
    const kept = new Map();
    const rows = inputs.flatMap(({ code, lanes = [] }) =>
      lanes.map((scalar, lane) => {
        const name = lanes.length > 1 ? `${code}, lane ${lane}` : code;
        if (!scalar.constant || !this.#run || fixed) return el("div", { className: "input given" }, highlighted(name), value(scalar));
        const [index, key] = [kept.size, `${kept.size} ${name}`];
        const input = this.#inputs.get(key) ?? new Input(`${this.#prefix}-input-${index}`, name, scalar, (change) => this.#change(index, change));
        input.show(scalar);
        kept.set(key, input);
        return input.element;
      }),
    );
    this.#inputs = kept;
    // Moving an element would take its focus, and the click that is under way.
    if (rows.length !== this.element.children.length) return fill(this.element, ...rows);
    const old = [...this.element.children];
    if (rows.some((row, i) => row.parentNode && row !== old[i])) return fill(this.element, ...rows);
    rows.forEach((row, i) => row !== old[i] && old[i]?.replaceWith(row));
  }

  get editable() {
    return this.#inputs.size > 0;
  }

  /**
   * @param {number} index
   * @param {(old: Scalar) => string} change
   */
  #change(index, change) {
    const era = this.#era;
    this.#turn = this.#turn.then(async () => {
      if (era === this.#era) await this.#run?.([...this.#inputs.values()].map(({ scalar }, i) => (i === index ? change(scalar) : scalar.constant)));
    });
  }
}
