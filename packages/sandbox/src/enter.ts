// `node enter.js <plan file> <command> [args]`: runs the command in a sandbox, and exits as it does.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { SandboxManager } from "@anthropic-ai/sandbox-runtime";
import { type Ended, runBubblewrap } from "./bubblewrap.ts";
import { innerScript } from "./inner-script.ts";
import { pathPartsOf } from "./path-parts.ts";
import { placeholdersIn } from "./placeholders.ts";
import type { Plan } from "./plan.ts";
import { runtimeConfig, SYSTEM } from "./runtime-config.ts";

const [file = "", ...command] = process.argv.slice(2);
const stop = new AbortController();
for (const name of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(name, () => stop.abort());

try {
  const [code, signal] = await enter(JSON.parse(readFileSync(file, "utf8")));
  if (code === 127)
    console.error("If the sandbox hides a program that was needed, add its folder to `read`.");
  process.exit(code ?? 128 + constants.signals[signal ?? "SIGKILL"]);
} catch (error) {
  console.error(`The sandbox could not be made: ${(error as Error).message}`);
  process.exit(126);
}

async function enter(given: Plan): Promise<Ended> {
  // Not under $TMPDIR, because the runtime puts a socket here, whose path must be short and plain.
  const own = realpathSync(mkdtempSync("/tmp/awf-sandbox-"));
  const temp = join(own, "tmp");
  const placeholders = process.platform === "linux" ? placeholdersIn(given.write) : undefined;
  try {
    mkdirSync(temp);
    Object.assign(process.env, { TMPDIR: own, CLAUDE_CODE_TMPDIR: temp });
    // Keep the runtime out of the project. It guards some names in its working folder with empty
    // files, which break `git add`, and it removes them while other sandboxes still rely on them.
    process.chdir(own);
    const mountPointFor = (path: string) => placeholders?.mountPointFor(path) ?? path;
    const plan = {
      ...given,
      read: [...given.read, own],
      write: [...given.write, temp],
      hidden: given.hidden.map(mountPointFor),
      guarded: given.guarded.map(mountPointFor),
    };
    const pathParts = pathPartsOf([...SYSTEM, ...plan.names]);
    await SandboxManager.initialize(runtimeConfig(plan, pathParts));
    const commandLine = await SandboxManager.wrapWithSandbox(
      innerScript(plan, pathParts, temp, command),
    );
    if (!placeholders) return await runSeatbelt(commandLine);
    if (!commandLine.includes("apply-seccomp"))
      throw new Error("its filter for unix sockets is missing. Install @awf/sandbox again");
    return await runBubblewrap(commandLine, plan.write, pathParts, stop.signal);
  } finally {
    placeholders?.release();
    await SandboxManager.reset();
    rmSync(own, { recursive: true, force: true });
  }
}

async function runSeatbelt(commandLine: string): Promise<Ended> {
  stop.signal.throwIfAborted();
  const child = spawn("/bin/sh", ["-c", commandLine], { stdio: "inherit" });
  stop.signal.addEventListener("abort", () => child.kill());
  const [code, signal] = await once(child, "exit");
  return [code, signal];
}
