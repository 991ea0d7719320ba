import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { fileURLToPath } from "node:url";

export const AWF_BIN = fileURLToPath(new URL("../../cli/bin/awf.js", import.meta.url));

/** For an `expect.poll` that starts `awf` each time. At the usual pace, it would take half a core. */
export const SLOWLY = { interval: 500 };

export interface Finished {
  /** `null` when a signal killed it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

/** A running command, with all that it has printed so far. */
export class AwfProcess {
  stdout = "";
  stderr = "";
  readonly child: ChildProcessWithoutNullStreams;
  readonly finished: Promise<Finished>;

  constructor(command: string[], cwd: string, env: NodeJS.ProcessEnv) {
    const [program = "", ...args] = command;
    this.child = spawn(program, args, { cwd, env });
    this.child.stdout.setEncoding("utf8").on("data", (text) => {
      this.stdout += text;
    });
    this.child.stderr.setEncoding("utf8").on("data", (text) => {
      this.stderr += text;
    });
    // A command may exit without reading its input.
    this.child.stdin.on("error", () => {});
    this.finished = new Promise((resolve, reject) => {
      this.child.on("error", reject);
      this.child.on("close", (code) => resolve({ code, stdout: this.stdout, stderr: this.stderr }));
    });
  }

  /** Resolves once either stream shows `wanted`. Rejects, with the output, if it exits first. */
  printed(wanted: string | RegExp): Promise<void> {
    const found = () =>
      [this.stdout, this.stderr].some((text) =>
        typeof wanted === "string" ? text.includes(wanted) : wanted.test(text),
      );
    return new Promise((resolve, reject) => {
      const check = () => {
        if (!found()) return;
        this.child.stdout.off("data", check);
        this.child.stderr.off("data", check);
        resolve();
      };
      this.child.stdout.on("data", check);
      this.child.stderr.on("data", check);
      check();
      this.finished.then(({ code, stdout, stderr }) => {
        reject(new Error(`Exited ${code} without printing ${wanted}:\n${stdout}\n${stderr}`));
      }, reject);
    });
  }

  /** Writes to its standard input, which stays open. */
  type(text: string): void {
    this.child.stdin.write(text);
  }

  kill(signal: NodeJS.Signals): void {
    this.child.kill(signal);
  }
}

/** One value for each line of `--json` output. */
export function jsonLines(output: string) {
  return output
    .split("\n")
    .filter((line) => line !== "")
    .map((line) => JSON.parse(line));
}
