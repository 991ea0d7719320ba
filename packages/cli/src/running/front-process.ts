// A shell gives its prompt back only when the process that it started has ended, and Node cannot
// fork. So where `/detach` can be typed, that process is only a front: the attempt runs in a child
// with the same terminal and process group, and `/detach` ends the front.
import { type StdioOptions, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import type { Handler } from "../command-line/command.ts";
import { canShowLiveView } from "../terminal/foreground.ts";

const BEHIND_FRONT = "AWF_BEHIND_FRONT";
const LEAVE = "awf:leave";
const PASSED_ON = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** As a shell's `<(command)` gives. */
const DESCRIPTOR_PATH = /\/(?:dev|proc\/self)\/fd\/(\d+)/g;

/** With any of these, a command shows no live view. */
const WITHOUT_VIEW = ["json", "detach", "remote", "here", "dryRun"] as const;

/** As it would if the front were the attempt's own process. */
const dieWithFront = () => process.kill(process.pid, "SIGKILL");

/** The handler of a command that may show the live view. The front does not call `load`. */
export function behindFront<Options extends object>(
  load: () => Promise<Handler<Options>>,
): Handler<Options> {
  return async (options, call) => {
    if (process.env[BEHIND_FRONT] !== undefined) {
      delete process.env[BEHIND_FRONT];
      process.on("disconnect", dieWithFront);
    } else if (!WITHOUT_VIEW.some((flag) => Reflect.get(options, flag)) && canShowLiveView()) {
      return beFront();
    }
    return (await load())(options, call);
  };
}

/** Ends the front with exit code 0. This process goes on. */
export function dismissFront(): void {
  process.off("disconnect", dieWithFront);
  process.send?.(LEAVE, undefined, undefined, () => undefined);
}

function beFront(): Promise<number> {
  // A debugger wants the process that runs the workflow, so that one gets the port.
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
