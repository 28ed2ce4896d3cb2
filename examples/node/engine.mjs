// A client for `trickcore engine`. It needs nothing but Node.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

export function startEngine(command = process.env.TRICKCORE ?? "trickcore") {
  const child = spawn(command, ["engine"], { stdio: ["pipe", "pipe", "inherit"] });
  const waiting = []; // the engine answers each line with one line, in order
  let stopped = null;
  let id = 0;

  createInterface({ input: child.stdout }).on("line", (line) => {
    const { result, error } = JSON.parse(line);
    const { resolve, reject } = waiting.shift();
    if (error) reject(Object.assign(new Error(error.message), error));
    else resolve(result);
  });
  const stop = (error) => {
    stopped ??= error;
    for (const { reject } of waiting.splice(0)) reject(stopped);
  };
  child.on("error", stop).on("close", () => stop(new Error("the engine has stopped")));
  child.stdin.on("error", stop);

  const call = (method, params = {}) => new Promise((resolve, reject) => {
    if (stopped) return reject(stopped);
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params })}\n`);
    waiting.push({ resolve, reject });
  });
  return { call, close: () => child.stdin.end() };
}
