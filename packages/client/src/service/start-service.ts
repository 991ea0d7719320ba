import { spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import type { AwfCommand } from "../spawning/own-awf.ts";
import { minimalEnvironment } from "./minimal-environment.ts";
import { askService, type News, serviceFolder, serviceLog } from "./protocol.ts";

const START_MS = 30_000;
const POLL_MS = 25;

/** Starts a service that exits when it has nothing to wait for. False if none received `news`. */
export async function startService({ node, awf }: AwfCommand, news: News): Promise<boolean> {
  mkdirSync(serviceFolder(), { recursive: true, mode: 0o700 });
  const log = openSync(serviceLog(), "a", 0o600);
  let ended = false;
  try {
    const env = minimalEnvironment();
    spawn(node, [awf, "--service"], { cwd: "/", env, detached: true, stdio: ["ignore", log, log] })
      .on("error", () => (ended = true))
      .on("exit", () => (ended = true))
      .unref();
  } finally {
    closeSync(log);
  }
  for (const end = performance.now() + START_MS; performance.now() < end; ) {
    // The process also exits if another service started first, so ask once more after it exits.
    const last = ended;
    if (await askService("news", news)) return true;
    if (last) break;
    await setTimeout(POLL_MS);
  }
  return false;
}
