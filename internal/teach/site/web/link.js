// The state of the page, as the fragment of its address. People keep links, so every version that
// was ever written must stay readable: add a reader for a new one, and change none.

/** @import {Question} from "./api.js" */
/** @typedef {{question?: Question, lesson?: string}} Place */

const version = "1";

/** @type {Map<string, (fields: URLSearchParams) => Place>} */
const readers = new Map([["1", readVersion1]]);

/** @param {URLSearchParams} fields */
function readVersion1(fields) {
  const lesson = fields.get("lesson");
  if (lesson !== null) return { lesson };
  const text = (/** @type {string} */ name) => fields.get(name) ?? "";
  const inputs = fields.get("inputs")?.split(",");
  return { question: { source: text("source"), target: text("target"), nan: text("nan"), denormal: text("denormal"), inputs } };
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
export function linkTo({ question, lesson }) {
  const fields = new URLSearchParams({ v: version });
  if (lesson !== undefined) fields.set("lesson", lesson);
  if (question) {
    const { nan, denormal, inputs, source, target } = question;
    for (const [name, value] of Object.entries({ nan, denormal, inputs: inputs?.join(","), source, target })) {
      if (value) fields.set(name, value);
    }
  }
  return `#${fields}`;
}
