// Runs compile.py in Pyodide, because bytecode fits only the Python that wrote it.
// Usage: node compile.js SOURCE_FOLDER OUTPUT_FOLDER

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const [source, output] = process.argv.slice(2);
// Columns in tracebacks would cost a sixth of the size.
const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/scripts", fileURLToPath(new URL(".", import.meta.url)));
pyodide.mountNodeFS("/source", source);
pyodide.mountNodeFS("/output", output);
try {
  pyodide.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf-8"));
} catch (error) {
  // Node would print the whole of Pyodide's one line of source as well.
  console.error(error.message);
  process.exitCode = 1;
}
