// The verifier of a static site, which runs in this browser's workers.

/** @import {Catalog, Send} from "./api.js" */

/** Milliseconds that an abandoned check may still take. Ending a worker costs about as much. */
const grace = 150;
/** Milliseconds after which a check has overrun its own limit, and is ended. */
const patience = 30_000;

/** @param {string} path */
async function download(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} gave status ${response.status}`);
  return response;
}

/**
 * Fetches all that a worker needs, so that another can be started without the network.
 * @param {Catalog} catalog
 */
async function load({ verifier = "", lessons }) {
  const compile = (/** @type {Response} */ { body }) =>
    WebAssembly.compileStreaming(new Response(body?.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": "application/wasm" } }));
  const text = (/** @type {string} */ path) => download(path).then((response) => response.text());
  const [module, runtime, script] = await Promise.all([download(verifier).then(compile), text("wasm_exec.js"), text("workers/verifier.js")]);
  const address = URL.createObjectURL(new Blob([runtime, ";\n", script], { type: "text/javascript" }));
  return { address, start: { module, lessons: JSON.stringify(lessons) } };
}

/** One worker, and the requests that wait for it. A check cannot be interrupted, so its worker is replaced. */
class Lane {
  #program;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /** @param {ReturnType<typeof load>} program */
  constructor(program) {
    this.#program = program;
  }

  /** @type {Send} */
  send(endpoint, request, signal) {
    const answer = this.#turn.then(async () => {
      const worker = this.#worker ?? (await this.#start());
      signal?.throwIfAborted();
      return JSON.parse(await this.#exchange(worker, { endpoint, request }, signal));
    });
    return (this.#turn = answer.catch((/** @type {Error} */ error) => ({ error: error.message })));
  }

  async #start() {
    const { address, start } = await this.#program;
    const worker = new Worker(address);
    await this.#exchange(worker, start);
    return (this.#worker = worker);
  }

  /**
   * @param {Worker} worker
   * @param {object} message
   * @param {AbortSignal} [signal]
   * @returns {Promise<string>}
   */
  #exchange(worker, message, signal) {
    /** @type {number[]} */
    const timers = [];
    const done = new AbortController();
    return new Promise((resolve, reject) => {
      const end = (/** @type {string} */ why) => {
        worker.terminate();
        this.#worker = undefined;
        reject(new Error(`${why} Use the command line for this pair.`));
      };
      timers.push(setTimeout(end, patience, "The check took too long."));
      signal?.addEventListener("abort", () => timers.push(setTimeout(end, grace, "The check was dropped.")), { signal: done.signal });
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        end(`The verifier stopped in this browser: ${event.message}.`);
      };
      worker.postMessage(message);
    }).finally(() => {
      done.abort();
      timers.forEach(clearTimeout);
    });
  }
}

/**
 * @param {Catalog} catalog
 * @returns {Send}
 */
export function inBrowser(catalog) {
  const program = load(catalog).catch((/** @type {Error} */ error) => {
    throw new Error(`The verifier could not be loaded: ${error.message}. Reload the page to try again.`);
  });
  // Browsers offer a service worker only over HTTPS and on localhost.
  program.then(() => navigator.serviceWorker?.register("offline.js")).catch(() => {});
  // What follows a verdict may take seconds, and must not hold up a click on a bit.
  const [verdicts, extras] = [new Lane(program), new Lane(program)];
  return (endpoint, request, signal) => (["models", "suggest"].includes(endpoint) ? extras : verdicts).send(endpoint, request, signal);
}
