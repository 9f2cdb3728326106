// The state of the page, as the fragment of its address. People keep links, so every version that
// was ever written must stay readable: add a reader for a new one, and change none.

/** @import {Pair, Question} from "./api.js" */
/** @typedef {{question?: Question, lesson?: string, section?: string}} Place */

const version = "1";

/** @type {Map<string, (fields: URLSearchParams) => Place>} */
const readers = new Map([["1", readVersion1]]);

/** @param {URLSearchParams} fields */
function readVersion1(fields) {
  const text = (/** @type {string} */ name) => fields.get(name) ?? "";
  if (fields.has("lesson")) return { lesson: text("lesson"), section: text("section") };
  const inputs = fields.get("inputs")?.split(",");
  const settings = { nan: text("nan"), denormal: text("denormal"), switches: text("switches"), pair: text("pair") };
  return { question: { source: text("source"), target: text("target"), ...settings, inputs } };
}

/**
 * Returns the place that a fragment names, or undefined if this release cannot read it.
 * @param {string} fragment
 * @returns {Place | undefined}
 */
export function readLink(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  return fields.size ? readers.get(fields.get("v") ?? "")?.(fields) : {};
}

/** @param {Place} place */
export function linkTo({ question, lesson, section }) {
  const fields = new URLSearchParams({ v: version });
  if (lesson !== undefined) fields.set("lesson", lesson);
  if (section) fields.set("section", section);
  if (question) {
    const { nan, denormal, switches, pair, inputs, source, target } = question;
    for (const [name, value] of Object.entries({ nan, denormal, switches, pair, inputs: inputs?.join(","), source, target })) {
      if (value) fields.set(name, value);
    }
  }
  return `#${fields}`;
}

/**
 * The generic model is left to the default, so that a triple that is typed in takes effect.
 * @param {Pair} pair
 * @returns {Question}
 */
export function questionOf({ source, target, nan }) {
  return { source: source.trim(), target: target.trim(), nan: nan === "generic" && !source.includes("triple") ? "" : nan, denormal: "" };
}
