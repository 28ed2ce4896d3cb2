// Runs a Python script under Pyodide, with the wheel that `make wasm` built: node pyodide.mjs SCRIPT [ARGUMENT...]
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "../build/node/node_modules/pyodide/pyodide.mjs";

const dist = fileURLToPath(new URL("../build/wasm/dist/", import.meta.url));
const [script, ...rest] = process.argv.slice(2);
const pyodide = await loadPyodide();
await pyodide.loadPackage(dist + readdirSync(dist)[0], { messageCallback() {} });
pyodide.pyimport("sys").argv = pyodide.toPy([script, ...rest]);
try {
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
