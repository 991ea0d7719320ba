import { execFileSync, spawn } from "node:child_process";
import { on, once } from "node:events";
import { fileURLToPath } from "node:url";

/** @typedef {import("node:child_process").SpawnOptionsWithoutStdio & { ipc?: boolean }} StartOptions */
/** @typedef {ReturnType<typeof start>} Started */
/** @typedef {{ pid: number, parent: number, megabytes: number, command: string }} Listed */

/**
 * The fields that the benchmark's workflows, harness and peers send. A message has only some.
 * @typedef {object} Message
 * @property {number} elapsed
 * @property {number} peakMegabytes
 * @property {number} dispatchedAt
 * @property {string} path
 * @property {boolean} asked
 * @property {unknown} result
 */

/**
 * The absolute path of a file, given relative to this folder.
 * @param {string} path
 */
export const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** @type {Set<import("node:child_process").ChildProcess>} */
const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill();
});

/**
 * Starts a process that ends when this one does. With `ipc`, `next()` gives its next message.
 * @param {string[]} commandLine
 * @param {StartOptions} [options]
 */
export function start([command = "", ...args], { ipc = false, ...options } = {}) {
  const child = /** @type {import("node:child_process").ChildProcessWithoutNullStreams} */ (
    spawn(command, args, { stdio: ipc ? ["pipe", "pipe", "pipe", "ipc"] : "pipe", ...options })
  );
  running.add(child);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      output = (output + chunk).slice(-4000);
    });
  }
  /** @param {string} what */
  const failure = (what) => new Error(`${[command, ...args].join(" ")} ${what}:\n${output}`);
  /** @type {Promise<number | string>} */
  const exited = once(child, "close").then(([code, signal]) => {
    running.delete(child);
    return code ?? signal;
  });
  const messages = on(child, "message");

  return {
    child,
    /** @returns {Promise<Message>} */
    async next() {
      const message = await Promise.race([messages.next(), exited]);
      if (typeof message !== "object") throw failure(`exited with ${message}`);
      return message.value[0];
    },
    /** Resolves to the end of what it printed. */
    async succeeds() {
      const code = await exited;
      if (code !== 0) throw failure(`exited with ${code}`);
      return output;
    },
    async stop() {
      child.kill();
      await exited;
    },
  };
}

/**
 * Milliseconds from spawn to exit. It must succeed, and print something that matches `prints`.
 * @param {string[]} command
 * @param {StartOptions & { prints?: RegExp }} [options]
 */
export async function timeProcess(command, { prints = /^/, ...options } = {}) {
  const started = performance.now();
  const output = await start(command, options).succeeds();
  const elapsed = performance.now() - started;
  if (prints.test(output)) return elapsed;
  throw new Error(`${command.join(" ")} did not print ${prints}:\n${output}`);
}

/** The floor of every whole-process measure. */
export const bareNode = () => timeProcess([process.execPath, here("bare.cjs")]);

/**
 * The command that calls a module's function in a new process.
 * @param {string} file
 * @param {string} name
 * @param {unknown[]} args
 */
export function callCommand(file, name, args, node = process.execPath) {
  return [node, here("callee.mjs"), file, name, JSON.stringify(args)];
}

/**
 * Calls a module's function in a new process, and gives its result.
 * @param {string} file
 * @param {string} name
 * @param {unknown[]} args
 * @param {{ node?: string, env?: NodeJS.ProcessEnv }} [options]
 */
export async function call(file, name, args, { node, env } = {}) {
  const callee = start(callCommand(file, name, args, node), { ipc: true, env });
  const { result } = await callee.next();
  await callee.succeeds();
  return result;
}

/** Every process of the machine. */
export function listProcesses() {
  const columns = ["pid=", "ppid=", "rss=", "command="].flatMap((name) => ["-o", name]);
  const listing = execFileSync("ps", ["-Aww", ...columns], { maxBuffer: Infinity }).toString();
  return [...listing.matchAll(/^ *(\d+) +(\d+) +(\d+) (.*)$/gm)].map((row) => ({
    pid: Number(row[1]),
    parent: Number(row[2]),
    megabytes: Number(row[3]) / 1024,
    command: row[4] ?? "",
  }));
}

/**
 * A process and its descendants.
 * @param {number | undefined} pid
 * @returns {Listed[]}
 */
export function treeOf(pid, all = listProcesses()) {
  const children = all.filter(({ parent }) => parent === pid);
  return [...all.filter((row) => row.pid === pid), ...children.flatMap((c) => treeOf(c.pid, all))];
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
