// A worker that runs the verifier. Go's wasm_exec.js, which defines Go, is put in front of this text.
// Its first message is what to run; each later one is a request, and gets one reply.

/** @typedef {new () => {importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void>}} Runtime */

/** @param {MessageEvent<{module: WebAssembly.Module, lessons: string}>} event */
onmessage = async ({ data: { module, lessons } }) => {
  const host = {
    lessons,
    /** @param {(endpoint: string, request: string) => void} ask */
    ready(ask) {
      onmessage = ({ data: { endpoint, request } }) => ask(endpoint, request);
      postMessage("{}");
    },
    /** @param {string} answer */
    reply: (answer) => postMessage(answer),
  };
  Object.assign(globalThis, { host });
  try {
    const go = new /** @type {Runtime} */ (Reflect.get(globalThis, "Go"))();
    await go.run(await WebAssembly.instantiate(module, go.importObject));
  } finally {
    reportError(new Error("the verifier ended"));
  }
};
