// The steps of one run, with those of each iteration folded together.

import { value } from "./bits.js";
import { badge, el } from "./dom.js";
import { highlighted } from "./editor.js";

/** @import {Row, Run, Scalar} from "./api.js" */

/** @param {Scalar} scalar */
const isInteger = ({ fields }) => fields?.[0]?.role === "bits";

/** @param {Row} row */
function step({ code, lanes = [], choices = [], iteration, address, parts }) {
  // The bits of pointers, conditions and a loop's counters teach nothing.
  const plain = lanes.every((scalar) => !scalar.fields || (isInteger(scalar) && (iteration || scalar.fields[0]?.bits.length === 1)));
  const values = plain
    ? [el("p", { className: "plain" }, el("b", {}, lanes.map(({ meaning }) => meaning).join(" | ")))]
    : lanes.map((scalar, lane) => value(scalar, { lane: lanes.length > 1 ? lane : undefined }));
  return el(
    "li",
    { className: [parts && "parts", address && "store"].filter(Boolean).join(" ") },
    highlighted(code),
    address && el("p", { className: "plain" }, `writes to ${address}:`),
    ...values,
    choices.length > 0 && el("p", { className: "plain" }, ...choices.map((choice) => el("span", { className: "choice" }, choice))),
  );
}

/**
 * Cuts steps into stretches of one iteration each.
 * @param {Row[]} steps
 */
function stretches(steps) {
  /** @type {Row[][]} */
  const all = [];
  for (const row of steps) {
    const last = all.at(-1);
    if (last && !row.skipped && last[0]?.iteration === row.iteration) last.push(row);
    else all.push([row]);
  }
  return all;
}

/**
 * @param {string} side
 * @param {Run} run
 */
export function drawRun(side, { steps = [], notes = [], ub }) {
  const all = stretches(steps);
  const loops = all.filter(([first]) => first?.iteration);
  const opened = loops.find((rows) => rows.some(({ parts }) => parts)) ?? loops.at(-1);
  const items = all.flatMap((rows) => {
    const { iteration, skipped } = rows[0] ?? {};
    const gap = skipped ? el("li", { className: "aside" }, `${skipped} steps are left out`) : undefined;
    if (!iteration) return [gap, ...rows.map(step)];
    const summary = el("summary", {}, iteration, rows.some(({ parts }) => parts) && el("b", {}, " · the runs part here"));
    return [gap, el("li", { className: "iteration" }, el("details", { open: rows === opened }, summary, el("ol", {}, ...rows.map(step))))];
  });
  const remarks = notes.map((note) => el("li", { className: "aside" }, note));
  const last = ub ? badge("invalid", `undefined behaviour: ${ub}`) : !steps.length && !notes.length && el("span", { className: "aside" }, "No instruction gives a value.");
  return el("div", { className: "run" }, el("h3", {}, side), el("ol", {}, ...remarks, ...items, last && el("li", {}, last)));
}
