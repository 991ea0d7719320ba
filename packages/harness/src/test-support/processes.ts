import { spawnSync } from "node:child_process";

function ps(...args: string[]) {
  return spawnSync("ps", args, { encoding: "utf8" }).stdout.trim();
}

/** A zombie is dead: in a container nothing may ever reap it. */
export function isAlive(pid: number) {
  return /^[^Z]/.test(ps("-o", "stat=", "-p", String(pid)));
}

export function watchdogsOf(parent: number | undefined) {
  return ps("axww", "-o", "pid=", "-o", "ppid=", "-o", "command=")
    .split("\n")
    .map((row) => row.trim().split(/\s+/))
    .filter((words) => Number(words[1]) === parent && words.includes("awf-watchdog"))
    .map(([pid, , ...command]) => ({ pid: Number(pid), command: command.join(" ") }));
}

export async function collect(lines: AsyncIterable<string>) {
  const all: string[] = [];
  for await (const line of lines) all.push(line);
  return all;
}

export async function firstLine(lines: AsyncIterable<string>) {
  for await (const line of lines) return line;
  throw new Error("The process printed nothing.");
}

/** Arguments for node: a process whose descendants leave it in each way. It prints all the pids. */
export const SCATTERED_TREE = [
  "-e",
  `const { spawn, execFileSync } = require("node:child_process");
   const orphan = (options) => Number(execFileSync(process.execPath, ["-p", \`
     const child = require("node:child_process").spawn("/bin/sleep", ["600"], \${options});
     child.unref(); String(child.pid)\`]));
   console.log(JSON.stringify([
     process.pid,
     spawn("/bin/sleep", ["600"]).pid,
     spawn("/bin/sleep", ["600"], { detached: true, env: {} }).pid,
     orphan('{ stdio: "ignore", detached: true }'),
     orphan('{ stdio: "ignore", env: {} }'),
   ]));`,
];
