// Runs `kortbord.pocket` in Pyodide, off the page's thread. python.js starts it.

import { connect } from "./messages.js";

/** @type {any} */
let host;

/** @param {PythonFiles} packed */
async function unpack(packed) {
  const { XzReadableStream } = await import("xz-decompress");
  /** @type {PythonFiles} */
  const files = { unpacked: new Blob() };
  for (const name in packed)
    files[name] = await new Response(new XzReadableStream(packed[name].stream())).blob();
  return files;
}

/** @param {Blob} file */
const importFile = (file) => import(URL.createObjectURL(new Blob([file], { type: "text/javascript" })));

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
 * Given the files as they were downloaded, it returns them unpacked, and starts sooner from those next time.
 * @param {PythonFiles} given
 */
async function start(given) {
  const files = given.unpacked ? given : await unpack(given);
  if (/AppleWebKit(?!.*Chrome\/)/.test(navigator.userAgent)) refuseWasmGc();
  // Pyodide takes these two only by fetching them, and they are here already.
  const wasm = new Response(files.wasm, { headers: { "content-type": "application/wasm" } });
  globalThis.fetch = async (url) => (String(url).endsWith(".wasm") ? wasm : new Response(files.stdlib));

  const [loader, runtime] = await Promise.all([importFile(files.loader), importFile(files.runtime)]);
  const failure = compileFailure();
  const loading = loader.loadPyodide({
    indexURL: ".",
    createPyodideModule: runtime.default,
    lockFileContents: files.lock.text(),
  });
  const pyodide = await Promise.race([loading, failure]);
  pyodide.unpackArchive(await files.kortbord.arrayBuffer(), "zip");
  host = pyodide.pyimport("kortbord.pocket.host").Host(page.ask.bind(null, "page"));
  return given.unpacked ? null : files;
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
