// Runs `kortbord.pocket` in Pyodide, off the page's thread. python.js starts it.

import { XzReadableStream } from "xz-decompress";
import { connect } from "./messages.js";

/** @type {any} */
let host;

/** @type {Record<string, string>} */
const TYPES = { loader: "text/javascript", runtime: "text/javascript", wasm: "application/wasm" };

/** @param {PythonFiles} packed */
async function unpack(packed) {
  /** @type {PythonFiles} */
  const files = {};
  for (const name in packed) {
    const headers = { "content-type": TYPES[name] ?? "" };
    files[name] = await new Response(new XzReadableStream(packed[name].stream()), { headers }).blob();
  }
  return files;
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

/**
 * Pyodide has no option for this file's address, and would begin to compile it only when its scripts have loaded.
 * Rejects if the browser will not run it, where Pyodide itself would only wait for ever.
 * @param {string} url
 */
const provideWasm = (url) =>
  new Promise((_, reject) => {
    const { fetch } = globalThis;
    const compiling = WebAssembly.compileStreaming(fetch(url));
    compiling.catch(reject);
    globalThis.fetch = async (asked) => (String(asked).endsWith(".wasm") ? new Response() : fetch(asked));
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const module = await compiling;
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(reject);
      return { module, instance: await instance };
    };
  });

/** @param {(name: string) => string} urlOf */
async function loadPyodide(urlOf) {
  const [loader, runtime] = await Promise.all([import(urlOf("loader")), import(urlOf("runtime"))]);
  return loader.loadPyodide({
    indexURL: ".",
    createPyodideModule: runtime.default,
    lockFileURL: urlOf("lock"),
    stdLibURL: urlOf("library"),
  });
}

/**
 * Given the files as they were downloaded, it returns them unpacked, and starts sooner from those next time.
 * @param {PythonSource} source
 */
async function start(source) {
  const files = typeof source === "string" ? null : await unpack(source);
  const urlOf = (/** @type {string} */ name) => (files ? URL.createObjectURL(files[name]) : source + name);
  if (/AppleWebKit(?!.*Chrome\/)/.test(navigator.userAgent)) refuseWasmGc();
  const pyodide = await Promise.race([provideWasm(urlOf("wasm")), loadPyodide(urlOf)]);
  host = pyodide.pyimport("kortbord.pocket.host").Host(page.ask.bind(null, "page"));
  // It was off during the start, and what was made then stays for good.
  const gc = pyodide.pyimport("gc");
  gc.freeze();
  gc.enable();
  return files;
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
