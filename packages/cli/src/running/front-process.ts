// `/detach` must give the shell its prompt back while the attempt goes on. A shell does that only
// when the process that it started has exited, and Node cannot fork. So wherever `/detach` can be
// typed, that process is only a wrapper, the "front". The attempt runs in a child with the same
// terminal and process group, and `/detach` ends the front.
import { type StdioOptions, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import type { Handler } from "../command-line/command.ts";
import { canShowLiveView } from "../terminal/foreground.ts";

const BEHIND_FRONT = "AWF_BEHIND_FRONT";
const LEAVE = "awf:leave";
const PASSED_ON = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The path that a shell's process substitution, `<(command)`, gives. */
const DESCRIPTOR_PATH = /\/(?:dev|proc\/self)\/fd\/(\d+)/g;

/** With any of these, a command shows no live view. */
const FLAGS_WITHOUT_VIEW = ["json", "detach", "remote", "here", "dryRun"] as const;

/** Killing the front kills the attempt, as if they were one process. */
const dieWithFront = () => process.kill(process.pid, "SIGKILL");

/** Wraps the handler of a command that may show the live view. Only the child calls `load`. */
export function behindFront<Options extends object>(
  load: () => Promise<Handler<Options>>,
): Handler<Options> {
  return async (options, call) => {
    if (process.env[BEHIND_FRONT] !== undefined) {
      delete process.env[BEHIND_FRONT];
      process.on("disconnect", dieWithFront);
    } else if (
      !FLAGS_WITHOUT_VIEW.some((flag) => Reflect.get(options, flag)) &&
      canShowLiveView()
    ) {
      return runAsFront();
    }
    return (await load())(options, call);
  };
}

/** Ends the front with exit code 0. This process goes on. */
export function dismissFront(): void {
  process.off("disconnect", dieWithFront);
  process.send?.(LEAVE, undefined, undefined, () => undefined);
}

function runAsFront(): Promise<number> {
  // Free the debugger's port for the child, which runs the workflow.
  if (process.features.inspector) process.getBuiltinModule("node:inspector").close();
  const child = spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
    env: { ...process.env, [BEHIND_FRONT]: "1" },
    stdio: childDescriptors(),
  });
  for (const signal of PASSED_ON) process.on(signal, () => child.kill(signal));
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("message", (message) => message === LEAVE && resolve(0));
    child.on("exit", (code, signal) => {
      if (signal === null) return resolve(code ?? 1);
      process.removeAllListeners(signal).kill(process.pid, signal);
    });
  });
}

/** The terminal, each descriptor that the command line names, and then the channel to the front. */
function childDescriptors(): StdioOptions {
  const paths = [...process.argv.join(" ").matchAll(DESCRIPTOR_PATH)];
  const shared = [0, 1, 2, ...paths.flatMap(([path, fd]) => (existsSync(path) ? Number(fd) : []))];
  const length = Math.max(...shared) + 1;
  return [...Array.from({ length }, (_, fd) => (shared.includes(fd) ? fd : "ignore")), "ipc"];
}
