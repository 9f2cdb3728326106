// The verifier's answers, from the server or from a worker. It holds all the semantics; the page only draws them.

import { inBrowser } from "./browser.js";

/**
 * @typedef {{role: string, bits: string}} Field
 * @typedef {{constant: string, meaning: string, fields?: Field[], rules?: string[]}} Scalar
 * @typedef {{code: string, lanes?: Scalar[], choices?: string[], iteration?: string, address?: string,
 *   parts?: boolean, skipped?: number}} Row
 * @typedef {{steps?: Row[], notes?: string[], ub: string, result?: Scalar[]}} Run
 * @typedef {{members?: Scalar[], more: string}} LaneSet
 * @typedef {{outcome: "same" | "free" | "assumed" | "differs", assumes?: string[], inputs: Row[], fixed: boolean,
 *   environment?: string[], source: Run, target: Run, parting?: string, place: string, allowed?: LaneSet[]}} Picture
 * @typedef {{verdict: string, reason: string, nan: string, ms: number, source: string, target: string,
 *   assumes?: string[], warnings?: string[], notes?: string[], picture?: Picture, pairs?: Finding[],
 *   marks?: Mistake[], command?: string}} Finding
 * @typedef {{side: string, line: number, column: number, message: string, toEnd?: boolean, whole?: boolean}} Mistake
 * @typedef {{source: string, target: string, nan: string, denormal: string, switches?: string, pair?: string,
 *   inputs?: string[]}} Question
 * @typedef {{description: string, source: string, target: string, conditional?: boolean}} Suggestion
 * @typedef {{name: string, source: string, target: string, nan: string, claims: {text: string, verdict: string}[]}} Pair
 * @typedef {{task: string, question: string, pair: Pair, solution: string, closing?: string}} Exercise
 * @typedef {{id: string, file: string, title: string, parts: {markdown?: string, pair?: Pair}[], exercise: Exercise}} Lesson
 * @typedef {{models: string[], denormalModes: string[], lessons: Lesson[], verifier?: string}} Catalog
 * @typedef {{correct: boolean, comment: string, picture?: Picture}} Grade
 * @typedef {{check: [Question, Finding], trace: [Question, Finding], models: [Question, Finding[]],
 *   suggest: [Question & {hurry: boolean}, Suggestion[]], mark: [{lesson: string, answer: string}, Grade],
 *   split: [{text: string}, {source?: string, target?: string}],
 *   review: [Question & {link: string}, {markdown: string}]}} Endpoints
 * @typedef {(endpoint: string, request: string, signal?: AbortSignal) => Promise<any>} Send
 */

/** A request that got no answer: the mistakes in it, or the verifier's reason. */
export class Refusal extends Error {
  /** @param {Mistake[]} mistakes */
  constructor(mistakes) {
    super(mistakes.map((m) => (m.line ? `Line ${m.line} of the ${m.side}: ${m.message}` : m.message)).join("\n"));
    this.mistakes = mistakes;
  }
}

/** @type {Send} */
let send = (endpoint, body, signal) =>
  fetch(`api/${endpoint}`, { method: "POST", headers: { "Content-Type": "application/json" }, body, signal })
    .then((response) => response.json())
    .catch(() => ({ error: "The server does not answer. Is fpverify serve still running?" }));

/** Returns what the page offers, which also says where the verifier is. */
export async function connect() {
  /** @type {Catalog} */
  const catalog = await (await fetch("catalog.json")).json();
  if (catalog.verifier) send = inBrowser(catalog);
  return catalog;
}

/**
 * @template {keyof Endpoints} K
 * @param {K} endpoint
 * @param {Endpoints[K][0]} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Endpoints[K][1]>}
 */
export async function ask(endpoint, request, signal) {
  const answer = await send(endpoint, JSON.stringify(request), signal);
  signal?.throwIfAborted();
  if (answer.mistakes) throw new Refusal(answer.mistakes);
  if (answer.error) throw new Refusal([{ side: "", line: 0, column: 0, message: answer.error }]);
  return answer;
}

/** Runs one task at a time. Starting another abandons the last, and the verifier drops its work. */
export class Latest {
  #controller = new AbortController();

  stop() {
    this.#controller.abort();
  }

  /**
   * @param {(signal: AbortSignal) => Promise<void>} task
   * @param {(refusal: Refusal) => void} refused
   */
  async run(task, refused) {
    this.stop();
    const { signal } = (this.#controller = new AbortController());
    try {
      await task(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      refused(error);
    }
  }
}
