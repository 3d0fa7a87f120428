// Calls both ways between the page and a worker, or another phone.

/**
 * Answers the other side's calls with `functions`, and returns a way to call its own.
 * @param {Pick<Worker, "onmessage" | "postMessage">} port
 * @param {Record<string, (...given: any[]) => unknown>} functions
 */
export function connect(port, functions) {
  /** @type {Map<number, {resolve(value: any): void, reject(error: Error): void}>} */
  const waiting = new Map();
  let calls = 0;

  port.onmessage = async ({ data: { id, name, given, result, error } }) => {
    if (name) {
      try {
        if (!Object.hasOwn(functions, name)) throw new Error("no such function");
        port.postMessage({ id, result: await functions[name](...given) });
      } catch (failure) {
        port.postMessage({ id, error: String(failure) });
      }
    } else {
      if (error) waiting.get(id)?.reject(new Error(error));
      else waiting.get(id)?.resolve(result);
      waiting.delete(id);
    }
  };

  return {
    /** @type {(name: string, ...given: unknown[]) => Promise<any>} */
    ask: (name, ...given) =>
      new Promise((resolve, reject) => {
        waiting.set(++calls, { resolve, reject });
        port.postMessage({ id: calls, name, given });
      }),
    /** @param {Error} error for every call that is still waiting */
    abandon(error) {
      for (const { reject } of waiting.values()) reject(error);
      waiting.clear();
    },
  };
}
