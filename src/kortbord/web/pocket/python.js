// Starts a Python worker, and calls it. Arguments and answers cross as JSON: see `pocket/page.py`.

import { connect } from "./messages.js";

// A worker that the system ends for lack of memory says nothing.
const START_SECONDS = 90;

export class Python {
  // The build moves this module to another folder.
  #worker = new Worker(new URL("../pocket/worker.js", import.meta.url), { type: "module" });
  #link;

  /**
   * @param {Promise<PythonSource>} files
   * @param {Record<string, (...given: any[]) => unknown>} functions that Python may call
   * @param {() => void} [oncrash] called if it stops after it has started
   */
  constructor(files, functions, oncrash) {
    const crash = (/** @type {unknown} */ cause) => {
      console.error(cause);
      this.stop();
      oncrash?.();
    };
    this.#link = connect(this.#worker, {
      crashed: crash,
      page: async (name, given) => JSON.stringify((await functions[name](...JSON.parse(given))) ?? null),
    });
    /** @type {Promise<PythonFiles | null>} with files for a quicker start, unless it had those */
    this.ready = new Promise((resolve, reject) => {
      // The worker's script did not load, or the browser has no module workers.
      this.#worker.onerror = reject;
      files.then((arrived) => {
        // Counted in steps, because a locked phone's timers stop with the worker.
        let seconds = 0;
        const patience = setInterval(() => ++seconds > START_SECONDS && reject(new Error("no start")), 1000);
        this.#link
          .ask("start", arrived)
          .then(resolve, reject)
          .finally(() => clearInterval(patience));
      });
    });
  }

  /**
   * @param {string} name of a method in `pocket/host.py`
   * @param {...unknown} given
   */
  async call(name, ...given) {
    await this.ready;
    return JSON.parse(await this.#link.ask("answer", name, JSON.stringify(given)));
  }

  stop() {
    this.#worker.terminate();
    this.#link.abandon(new Error("Python has stopped"));
  }
}
