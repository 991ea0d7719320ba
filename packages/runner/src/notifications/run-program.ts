import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { messageOf } from "@awf/core";

const KEPT_STDERR = 300;
const LAST_OUTPUT_MS = 100;

interface ProgramOptions {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string;
  /** Ends the program, and whatever it has started. */
  readonly signal: AbortSignal;
}

/**
 * Rejects unless the program exits with 0. A child that it leaves running is not waited for. That
 * rules out execa, which waits for every process that holds the program's pipes.
 */
export async function runProgram(
  [program = "", ...args]: readonly string[],
  { cwd, env, input, signal }: ProgramOptions,
): Promise<void> {
  const child = spawn(program, args, {
    cwd,
    env,
    detached: true,
    stdio: ["pipe", "ignore", "pipe"],
  });
  const closed = once(child, "close").catch(() => undefined);
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    stderr = (stderr + text).slice(0, KEPT_STDERR);
  });
  // It may exit without reading its input.
  child.stdin.on("error", () => undefined).end(input);
  const kill = () => {
    try {
      if (child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
    } catch {
      // It has just exited.
    }
  };

  signal.addEventListener("abort", kill);
  process.on("exit", kill);
  try {
    const [code, killedBy] = await once(child, "exit").catch((error) => {
      const why = error.code === "ENOENT" ? "was not found" : `did not start (${messageOf(error)})`;
      throw new Error(`${program} ${why}`);
    });
    if (code === 0) return;
    await Promise.race([closed, setTimeout(LAST_OUTPUT_MS)]);
    const said = stderr.trim() && `: ${stderr.trim()}`;
    throw new Error(`${program} exited with ${code ?? killedBy}${said}`);
  } finally {
    signal.removeEventListener("abort", kill);
    process.off("exit", kill);
  }
}
