// Runs `kortbord.pocket` in Pyodide, off the page's thread. python.js starts it.

import { connect } from "./messages.js";

/** @type {any} */
let host;

/** @param {Blob} file */
const unpack = (file) => new Response(file.stream().pipeThrough(new DecompressionStream("gzip")));

/** @param {Blob} file */
async function importPacked(file) {
  const source = new Blob([await unpack(file).text()], { type: "text/javascript" });
  return import(URL.createObjectURL(source));
}

/**
 * iOS 18 accepts WebAssembly GC, and crashes on it (pyodide#5428, #5670). Pyodide builds two small GC modules
 * as it starts, and does without them if that fails, as it does in older browsers.
 */
function refuseWasmGc() {
  const refusal = new WebAssembly.CompileError("not in WebKit");
  WebAssembly.compile = () => Promise.reject(refusal);
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      if (new TextDecoder().decode(bytes).includes("trampoline_call")) throw refusal;
      return new Module(bytes);
    },
  });
}

/** Rejects if the browser will not compile Pyodide, which itself would only wait for ever. */
const compileFailure = () =>
  new Promise((_, reject) => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (...given) => {
      const compiling = instantiateStreaming(...given);
      compiling.catch(reject);
      return compiling;
    };
  });

/**
 * With no `snapshot` among the files it returns one: Python's memory once Kortbord is imported, with no game in it.
 * @param {PythonFiles} files
 */
async function start(files) {
  if (/AppleWebKit(?!.*Chrome\/)/.test(navigator.userAgent)) refuseWasmGc();
  // Pyodide takes these two only by fetching them, and they are here already.
  const headers = { "content-type": "application/wasm" };
  const wasm = new Response(unpack(files.wasm).body, { headers });
  globalThis.fetch = async (url) => (String(url).endsWith(".wasm") ? wasm : unpack(files.stdlib));

  const [loader, runtime, kortbord] = await Promise.all([
    importPacked(files.loader),
    importPacked(files.runtime),
    unpack(files.kortbord).arrayBuffer(),
  ]);
  const failure = compileFailure();
  const loading = loader.loadPyodide({
    indexURL: ".",
    createPyodideModule: runtime.default,
    lockFileContents: unpack(files.lock).text(),
    // Pyodide does not yet promise to keep these two. Check them when changing its version.
    _loadSnapshot: files.snapshot?.arrayBuffer(),
    _makeSnapshot: !files.snapshot,
  });
  const pyodide = await Promise.race([loading, failure]);
  pyodide.unpackArchive(kortbord, "zip");
  pyodide.runPython("import random, kortbord.pocket.host; random.seed()");
  const snapshot = files.snapshot ? null : new Blob([pyodide.makeMemorySnapshot()]);
  host = pyodide.pyimport("kortbord.pocket.host").Host(page.ask.bind(null, "page"));
  return snapshot;
}

/**
 * After a fatal error, such as running out of memory, Pyodide answers nothing more.
 * @param {any} error
 */
const noteCrash = (error) => error?.pyodide_fatal_error && page.ask("crashed", String(error));
addEventListener("error", (event) => noteCrash(event.error));
addEventListener("unhandledrejection", (event) => noteCrash(event.reason));

/** @type {(name: string, given: string) => Promise<string>} */
async function answer(name, given) {
  try {
    return await host.answer(name, given);
  } catch (error) {
    noteCrash(error);
    throw error;
  }
}

const page = connect(/** @type {any} */ (globalThis), { start, answer });
