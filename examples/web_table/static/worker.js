// Runs solo.py under Pyodide, away from the page, so that the page stays lively while Expert thinks.
import { loadPyodide } from "./pyodide.mjs";

async function start() {
  const pyodide = await loadPyodide();
  await pyodide.loadPackage(new URL(new URLSearchParams(location.search).get("wheel"), location.href).href);
  for (const name of ["seat.py", "solo.py"]) pyodide.FS.writeFile(name, await (await fetch(name)).text());
  return pyodide.pyimport("solo").Solo((message, record) => postMessage({ message, record }));
}

const solo = start();
const report = ({ message }) => postMessage({ message: JSON.stringify({ error: message.trim().split("\n").at(-1) }) });
onmessage = ({ data }) => solo.then((table) => table.receive(data)).catch(report);
