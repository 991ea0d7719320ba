import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readlinkSync } from "node:fs";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { isWithin } from "@awf/files/internal";
import type { PathParts } from "./path-parts.ts";

/** How many paths follow each option that mounts something. */
const MOUNTS: Readonly<Record<string, number>> = { "--tmpfs": 1, "--bind": 2, "--ro-bind": 2 };

export type Ended = readonly [code: number | null, signal: NodeJS.Signals | null];

/**
 * Runs the bubblewrap command line that the sandbox runtime made, and resolves once every process
 * in the sandbox is gone. `write` lists the folders that stay writable.
 */
export async function runBubblewrap(
  commandLine: string,
  write: readonly string[],
  pathParts: PathParts,
  stop: AbortSignal,
): Promise<Ended> {
  const [bwrap = "", ...args] = fixMounts(wordsOf(commandLine), write, pathParts);
  const child = spawn(bwrap, ["--info-fd", "3", ...args], {
    stdio: ["inherit", "inherit", "inherit", "pipe"],
  });
  const exited = once(child, "exit");
  const [, first] = /"child-pid": *(\d+)/.exec(await text(child.stdio[3] as Readable)) ?? [];
  const init = Number(first);

  // The sandbox has its own session, so the terminal's signals must be forwarded to it.
  const resize = () => signal(-init, "SIGWINCH");
  const end = () => child.kill("SIGKILL");
  process.on("SIGWINCH", resize);
  if (stop.aborted) end();
  else stop.addEventListener("abort", end);
  const [code, by] = await exited;
  process.off("SIGWINCH", resize);

  // A pid namespace's init process dies last, so the sandbox is empty once init is gone.
  while (isAlive(init)) {
    signal(init, "SIGKILL");
    await setTimeout(2);
  }
  return [code, by];
}

function fixMounts(
  words: readonly string[],
  write: readonly string[],
  pathParts: PathParts,
): string[] {
  const start = words.indexOf("--tmpfs");
  if (start === -1) throw new Error("there are more paths to guard than it can take");
  const mounts: string[][] = [];
  let at = start;
  for (let paths = 1; paths > 0; paths = MOUNTS[words[at] ?? ""] ?? 0) {
    mounts.push(words.slice(at, at + paths + 1));
    at += paths + 1;
  }
  const target = (mount: readonly string[]) => mount.at(-1) ?? "";
  const depth = (mount: readonly string[]) => target(mount).split("/").length;
  // The runtime hides a folder behind a writable tmpfs, where writes would silently be lost.
  const covers = mounts
    .filter(([option, folder = ""]) => option === "--tmpfs" && !["/tmp", ...write].includes(folder))
    .map(target);
  // The runtime mounts readable folders last, which would cover a writable folder inside one.
  mounts.sort((a, b) => depth(a) - depth(b));
  const isCovered = (path: string) =>
    mounts.findLast((mount) => isWithin(path, target(mount)))?.[0] === "--tmpfs";
  return [
    ...words.slice(0, start),
    ...mounts.flat(),
    ...pathParts.detours.filter(isCovered).flatMap((folder) => ["--dir", folder]),
    ...pathParts.links.filter(isCovered).flatMap((link) => ["--symlink", readlinkSync(link), link]),
    ...covers.flatMap((folder) => ["--remount-ro", folder]),
    ...words.slice(at),
  ];
}

function wordsOf(commandLine: string): string[] {
  const script = `printf '%s\\0' ${commandLine}`;
  return execFileSync("/bin/sh", ["-c", script], { encoding: "utf8" }).split("\0").slice(0, -1);
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // The process has exited, or never started.
  }
}

function isAlive(pid: number): boolean {
  try {
    return !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
