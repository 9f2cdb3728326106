// One scalar as a strip of bits, whose fields have the same colours and columns everywhere.

import { el } from "./dom.js";

/** @import {Field, Scalar} from "./api.js" */

/** @param {Scalar} scalar */
const digitsOf = (scalar) => (scalar.fields ?? []).map((field) => field.bits).join("");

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
export function strip(scalar, marked = []) {
  if (!scalar.fields) return el("div", { className: "strip" }, el("span", { className: "field opaque" }, scalar.meaning));
  const spoken = scalar.fields.map(({ role, bits }) => `${role} ${bits}`).join(", ");
  const ariaLabel = marked.length ? `${spoken}; bits that differ: ${marked.length}` : spoken;
  const fields = fieldsOf(scalar.fields, (bit, i) => (marked.includes(i) ? el("mark", {}, bit) : bit));
  return el("div", { className: "strip", role: "img", ariaLabel }, ...fields);
}

/**
 * A strip of buttons. It is one stop for Tab; the arrow keys move within it.
 * @param {Scalar} scalar
 * @param {{id: string, name: string, changed: (constant: string) => void}} owner
 */
export function switches(scalar, { id, name, changed }) {
  if (!scalar.fields) return strip(scalar);
  const width = digitsOf(scalar).length;
  /** @type {HTMLButtonElement[]} */
  const buttons = [];
  const fields = fieldsOf(scalar.fields, (bit, i, role) => {
    const number = width - 1 - i;
    const properties = { id: `${id}-bit-${number}`, ariaLabel: `${role}, bit ${number}`, ariaPressed: String(bit === "1") };
    const button = el("button", { ...properties, type: "button", tabIndex: i ? -1 : 0 }, bit);
    button.onfocus = () => buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1));
    button.onkeydown = (event) => {
      const to = { ArrowLeft: i - 1, ArrowRight: i + 1, Home: 0, End: width - 1 }[event.key];
      if (to === undefined || event.altKey) return;
      event.preventDefault();
      buttons[to]?.focus();
    };
    button.onclick = () => {
      button.textContent = button.textContent === "1" ? "0" : "1";
      button.ariaPressed = String(button.textContent === "1");
      const pattern = BigInt(`0b${buttons.map((b) => b.textContent).join("")}`);
      changed(`0x${pattern.toString(16).padStart(Math.ceil(width / 4), "0")}`);
    };
    buttons.push(button);
    return button;
  });
  return el("div", { className: "strip switches", role: "toolbar", ariaLabel: `The bits of ${name}` }, ...fields);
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
