// Not execa: it takes longer to load than a checkpoint takes to save, and adds half to each spawn.
import { spawn } from "node:child_process";
import type { Readable } from "node:stream";
import type { Variables } from "./environment.ts";

/** How long a process gets after SIGTERM, before SIGKILL. */
const GRACE_MS = 5000;
/** The limit for each output stream. Well below the longest string that Node can make. */
const MAX_MEGABYTES = 100;

interface RunOptions {
  readonly cwd: string;
  readonly env: Variables;
  readonly input?: string;
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
}

/** Each output lacks its last line end. */
interface Ran {
  readonly stdout: string;
  readonly stderr: string;
  /** Absent if it could not start, or was killed. */
  readonly exitCode?: number;
  /** Absent on success. It follows the program's name, as in "timed out after 120s". */
  readonly failure?: string;
  /** The system's error code, if the program could not start. */
  readonly code?: string;
}

/** Runs a program that cannot prompt, and collects its output. Never rejects. */
export async function runToEnd(
  program: string,
  args: readonly string[],
  options: RunOptions,
): Promise<Ran> {
  if (options.signal?.aborted) return { stdout: "", stderr: "", failure: "was cancelled" };
  try {
    return await run(program, args, options);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return { stdout: "", stderr: "", failure: `could not start: ${message}`, code };
  }
}

async function run(
  program: string,
  args: readonly string[],
  { cwd, env, input, timeoutMs, signal }: RunOptions,
): Promise<Ran> {
  const stdin = input === undefined ? "ignore" : "pipe";
  // With no terminal, neither ssh nor a hook can prompt, and Ctrl-C is left to awf.
  const child = spawn(program, args, { cwd, env, stdio: [stdin, "pipe", "pipe"], detached: true });
  const timers: NodeJS.Timeout[] = [];
  let stopped: string | undefined;
  const stop = (why: string): void => {
    if (stopped !== undefined) return;
    stopped = why;
    child.kill("SIGTERM");
    timers.push(setTimeout(() => child.kill("SIGKILL"), GRACE_MS));
  };
  const cancel = (): void => stop("was cancelled");
  const overflow = (): void => stop(`printed more than ${MAX_MEGABYTES} MB`);

  const [stdout, stderr] = [collect(child.stdout, overflow), collect(child.stderr, overflow)];
  // Ignore a broken pipe: the exit code says why a program ended without reading.
  child.stdin?.on("error", () => undefined).end(input);
  signal?.addEventListener("abort", cancel);
  if (timeoutMs)
    timers.push(setTimeout(() => stop(`timed out after ${timeoutMs / 1000}s`), timeoutMs));
  try {
    await new Promise((closed, failed) => child.on("close", closed).on("error", failed));
  } finally {
    signal?.removeEventListener("abort", cancel);
    for (const timer of timers) clearTimeout(timer);
  }

  const { exitCode, signalCode } = child;
  const end = signalCode ? `was killed with ${signalCode}` : `exited with ${exitCode}`;
  const failure = stopped ?? (exitCode === 0 ? undefined : end);
  return { stdout: stdout(), stderr: stderr(), exitCode: exitCode ?? undefined, failure };
}

function collect(stream: Readable | null, overflow: () => void): () => string {
  const chunks: Buffer[] = [];
  let bytes = 0;
  stream?.on("data", (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes > MAX_MEGABYTES * 1e6) overflow();
    else chunks.push(chunk);
  });
  return () => {
    const text = Buffer.concat(chunks).toString();
    return text.endsWith("\n") ? text.slice(0, text.endsWith("\r\n") ? -2 : -1) : text;
  };
}
