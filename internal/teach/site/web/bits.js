// One scalar as a strip of bits, whose fields have the same colours and columns everywhere.

import { el } from "./dom.js";

/** @import {Field, Scalar} from "./api.js" */

/** @param {Scalar} scalar */
const digitsOf = (scalar) => (scalar.fields ?? []).map((field) => field.bits).join("");

/** @param {Scalar} scalar */
export const widthOf = (scalar) => digitsOf(scalar).length;

/**
 * The positions, from the top, at which two scalars are known to differ.
 * @param {Scalar} one
 * @param {Scalar | undefined} other
 */
export function differences(one, other) {
  const theirs = other ? digitsOf(other) : "";
  return [...digitsOf(one)].flatMap((bit, i) => (["01", "10"].includes(bit + theirs.charAt(i)) ? [i] : []));
}

/**
 * @param {Field[]} fields
 * @param {(bit: string, position: number, role: string) => Node | string} draw
 */
function fieldsOf(fields, draw) {
  let position = 0;
  return fields.map(({ role, bits }) => {
    const field = el("span", { className: "field", title: role }, ...[...bits].map((bit) => draw(bit, position++, role)));
    field.dataset.role = role;
    field.normalize();
    return field;
  });
}

/**
 * @param {Scalar} scalar
 * @param {number[]} marked the positions to point out
 */
function strip(scalar, marked = []) {
  if (!scalar.fields) return el("div", { className: "strip" }, el("span", { className: "field opaque" }, scalar.meaning));
  const spoken = scalar.fields.map(({ role, bits }) => `${role} ${bits}`).join(", ");
  const ariaLabel = marked.length ? `${spoken}; bits that differ: ${marked.length}` : spoken;
  const fields = fieldsOf(scalar.fields, (bit, i) => (marked.includes(i) ? el("mark", {}, bit) : bit));
  return el("div", { className: "strip", role: "img", ariaLabel }, ...fields);
}

/**
 * A strip, with what it means below it.
 * @param {Scalar} scalar
 * @param {{marked?: number[], remarks?: string[], lane?: number}} [options]
 */
export function value(scalar, { marked, remarks = [], lane } = {}) {
  const label = lane !== undefined && el("span", { className: "lane" }, `lane ${lane}`);
  const facts = scalar.fields ? [el("b", {}, scalar.meaning), el("code", {}, scalar.constant)] : [];
  const notes = remarks.map((remark) => el("span", { className: "choice" }, remark));
  return el("div", { className: "value" }, strip(scalar, marked), el("p", {}, label, ...facts, ...notes));
}

/**
 * The constant that differs from a scalar in one bit.
 * @param {Scalar} scalar
 * @param {number} bit
 */
export function flipped(scalar, bit) {
  const pattern = BigInt(`0b0${digitsOf(scalar)}`) ^ (1n << BigInt(bit));
  return `0x${pattern.toString(16).padStart(Math.ceil(widthOf(scalar) / 4), "0")}`;
}

/** A strip of buttons. It is one stop for Tab; the arrow keys move within it. */
export class Switches {
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #id;
  #flip;

  /**
   * @param {string} id
   * @param {string} name
   * @param {(bit: number) => void} flip
   */
  constructor(id, name, flip) {
    this.#id = id;
    this.#flip = flip;
    this.element = el("div", { className: "strip switches", role: "toolbar", ariaLabel: `The bits of ${name}` });
  }

  /** @param {Scalar} scalar */
  show(scalar) {
    const digits = digitsOf(scalar);
    if (digits.length !== this.#buttons.length) this.#build(scalar);
    this.#buttons.forEach((button, i) => Object.assign(button, { textContent: digits[i], ariaPressed: String(digits[i] === "1") }));
  }

  /** @param {Scalar} scalar */
  #build(scalar) {
    const width = widthOf(scalar);
    /** @type {HTMLButtonElement[]} */
    const buttons = (this.#buttons = []);
    const fields = fieldsOf(scalar.fields ?? [], (_, i, role) => {
      const bit = width - 1 - i;
      const button = el("button", { id: `${this.#id}-bit-${bit}`, ariaLabel: `${role}, bit ${bit}`, type: "button", tabIndex: i ? -1 : 0 });
      button.onfocus = () => buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1));
      button.onkeydown = (event) => {
        const to = { ArrowLeft: i - 1, ArrowRight: i + 1, Home: 0, End: width - 1 }[event.key];
        if (to === undefined || event.altKey) return;
        event.preventDefault();
        buttons[to]?.focus();
      };
      button.onclick = () => this.#flip(bit);
      buttons.push(button);
      return button;
    });
    this.element.style.setProperty("--bits", String(width || 1));
    this.element.replaceChildren(...fields);
  }
}

export function legend() {
  const roles = ["sign", "exponent", "quiet bit", "payload"];
  const keys = roles.map((role) => {
    const key = el("span", { className: "field" }, role);
    key.dataset.role = role;
    return key;
  });
  return el("p", { className: "legend" }, ...keys, el("span", {}, el("mark", {}, "1"), " differs"));
}
