// The server's answers. It holds all the semantics; the page only draws them.

/**
 * @typedef {{role: string, bits: string}} Field
 * @typedef {{constant: string, meaning: string, fields?: Field[], rules?: string[]}} Scalar
 * @typedef {{code: string, lanes?: Scalar[], choices?: string[]}} Row
 * @typedef {{steps?: Row[], omitted: number, ub: string, result?: Scalar[]}} Run
 * @typedef {{members?: Scalar[], more: string}} LaneSet
 * @typedef {{matches: boolean, inputs: Row[], fixed: boolean, environment?: string[],
 *   source: Run, target: Run, place: string, allowed?: LaneSet[]}} Picture
 * @typedef {{verdict: string, reason: string, nan: string, ms: number,
 *   assumes?: string[], warnings?: string[], notes?: string[], picture?: Picture}} Finding
 * @typedef {{side: string, line: number, column: number, message: string}} Mistake
 * @typedef {{source: string, target: string, nan: string, denormal: string, inputs?: string[]}} Question
 * @typedef {{description: string, source: string, target: string}} Suggestion
 * @typedef {{name: string, source: string, target: string, nan: string, claims: {text: string, verdict: string}[]}} Pair
 * @typedef {{task: string, question: string, pair: Pair, solution: string}} Exercise
 * @typedef {{id: string, title: string, parts: {markdown?: string, pair?: Pair}[], exercise: Exercise}} Lesson
 * @typedef {{models: string[], denormalModes: string[], lessons: Lesson[]}} Catalog
 * @typedef {{correct: boolean, comment: string, picture?: Picture}} Grade
 * @typedef {{catalog: [undefined, Catalog], check: [Question, Finding], trace: [Question, Finding],
 *   models: [Question, Finding[]], suggest: [Question, Suggestion[]],
 *   mark: [{lesson: string, answer: string}, Grade]}} Endpoints
 */

/** A request that got no answer: the mistakes in it, or the server's reason. */
export class Refusal extends Error {
  /** @param {Mistake[]} mistakes */
  constructor(mistakes) {
    super(mistakes.map((m) => (m.line ? `Line ${m.line} of the ${m.side}: ${m.message}` : m.message)).join("\n"));
    this.mistakes = mistakes;
  }
}

/** @param {string} message */
const refusal = (message) => new Refusal([{ side: "", line: 0, column: 0, message }]);

/**
 * @template {keyof Endpoints} K
 * @param {K} endpoint
 * @param {Endpoints[K][0]} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Endpoints[K][1]>}
 */
export async function ask(endpoint, request, signal) {
  const post = request && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const answer = await fetch(`api/${endpoint}`, { ...post, signal })
    .then((response) => response.json())
    .catch(() => ({ error: "The server does not answer. Is fpverify serve still running?" }));
  signal?.throwIfAborted();
  if (answer.mistakes) throw new Refusal(answer.mistakes);
  if (answer.error) throw refusal(answer.error);
  return answer;
}

/** Runs one task at a time. Starting another abandons the last, and the server drops its work. */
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
      if (error instanceof Refusal) refused(error);
      else if (!signal.aborted) throw error;
    }
  }
}
