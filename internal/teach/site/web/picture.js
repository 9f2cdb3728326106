// One run of both functions: the inputs, each instruction's bits, and what is compared.

import { differences, legend, strip, switches } from "./bits.js";
import { badge, el } from "./dom.js";
import { highlighted } from "./editor.js";

/** @import {Picture, Row, Run, Scalar} from "./api.js" */
/** @import {Child} from "./dom.js" */

/**
 * @param {Picture} picture
 * @param {object} frame
 * @param {string} frame.id starts the ids of the picture's controls
 * @param {string} frame.title
 * @param {(inputs: string[]) => void} [frame.changed] makes the inputs editable
 * @param {Child} [frame.caption]
 */
export function drawPicture(picture, { id, title, changed, caption }) {
  const figure = el(
    "section",
    { className: "card picture" },
    el("div", { className: "picture-head" }, el("h2", {}, title), legend()),
    caption,
    inputs(picture, id, picture.fixed ? undefined : changed),
    ...(picture.environment ?? []).map((fact) => el("p", { className: "aside" }, `Here ${fact}.`)),
    el("div", { className: "sides" }, run("Source", picture.source), run("Target", picture.target)),
    comparison(picture),
  );
  // Casts keep the top of a payload, so exponents are padded until the payloads start in one column.
  const exponents = [...figure.querySelectorAll('.sides .strip [data-role="exponent"]')];
  figure.style.setProperty("--exponent", String(Math.max(0, ...exponents.map((field) => field.textContent.length))));
  return figure;
}

/**
 * @param {Picture} picture
 * @param {string} prefix
 * @param {((inputs: string[]) => void) | undefined} changed
 */
function inputs(picture, prefix, changed) {
  /** @type {string[]} */
  const constants = [];
  const rows = picture.inputs.flatMap(({ code, lanes = [] }) =>
    lanes.map((scalar, lane) => {
      const name = lanes.length > 1 ? `${code}, lane ${lane}` : code;
      if (!scalar.constant || !changed) return el("div", { className: "input" }, highlighted(name), value(scalar));
      const index = constants.push(scalar.constant) - 1;
      const id = `${prefix}-input-${index}`;
      const set = (/** @type {string} */ constant) => {
        constants[index] = constant;
        changed([...constants]);
      };
      const box = el("input", { id, value: scalar.constant, ariaLabel: `The value of ${name}`, spellcheck: false });
      box.size = Math.max(12, scalar.constant.length + 1);
      box.onchange = () => set(box.value);
      const label = el("div", { className: "input-name" }, highlighted(name), box, el("b", {}, scalar.meaning));
      return el("div", { className: "input" }, label, switches(scalar, { id, name, changed: set }));
    }),
  );
  const hint = "Click a bit, or type a value such as -0.0, +snan(0x1) or poison.";
  return el("div", { className: "inputs" }, ...rows, constants.length > 0 && el("p", { className: "aside" }, hint));
}

/**
 * @param {Scalar} scalar
 * @param {number[]} [marked]
 * @param {string[]} [remarks]
 */
function value(scalar, marked, remarks = []) {
  const facts = scalar.fields ? [el("b", {}, scalar.meaning), el("code", {}, scalar.constant)] : [];
  const notes = remarks.map((remark) => el("span", { className: "choice" }, remark));
  return el("div", { className: "value" }, strip(scalar, marked), el("p", {}, ...facts, ...notes));
}

/** @param {Row} row */
function step({ code, lanes = [], choices }) {
  const values = lanes.map((scalar, lane) => value(scalar, [], lane === lanes.length - 1 ? choices : []));
  return el("li", {}, highlighted(code), ...values);
}

/**
 * @param {string} side
 * @param {Run} run
 */
function run(side, { steps = [], omitted, ub }) {
  const last = ub
    ? badge("invalid", `undefined behaviour: ${ub}`)
    : !steps.length && el("span", { className: "aside" }, "No instruction gives a value.");
  const items = [...steps.map(step), omitted > 0 && el("li", {}, `and ${omitted} more`), last && el("li", {}, last)];
  return el("div", { className: "run" }, el("h3", {}, side), el("ol", {}, ...items));
}

/**
 * The source's allowed set beside the target's value, lane by lane.
 * @param {Picture} picture
 */
function comparison({ source, target, allowed, place, matches }) {
  const lanes = (target.result ?? []).map((got, lane, all) => {
    const { members = source.result?.slice(lane, lane + 1) ?? [], more = "" } = allowed?.[lane] ?? {};
    const gaps = members.map((member) => differences(got, member));
    const nearest = gaps.toSorted((a, b) => a.length - b.length)[0] ?? [];
    const items = members.map((member, i) => {
      const same = matches && member.constant === source.result?.[lane]?.constant;
      const remarks = [...(member.rules ?? []), ...(same ? ["✓ this run"] : [])];
      return el("li", { className: same ? "taken" : "" }, value(member, matches ? [] : gaps[i], remarks));
    });
    const where = all.length > 1 ? `${place}, lane ${lane}` : place;
    return el(
      "div",
      { className: "sides" },
      el("div", {}, el("h3", {}, "The source allows ", el("small", {}, where)), el("ul", {}, ...items), el("p", { className: "aside" }, more)),
      el("div", {}, el("h3", {}, "The target gives"), value(got, matches ? [] : nearest)),
    );
  });
  const outcome = matches ? badge("valid", "The source can match this run") : badge("invalid", "No run of the source matches");
  return el("div", { className: "comparison" }, ...lanes, el("p", {}, outcome));
}
