import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  prepareClaudeHome,
  prepareCodexHome,
  startScriptedModel,
} from "../../scripted-model/dist/index.js";
import { openStore } from "../../store-sqlite/dist/index.js";
import { model } from "./model.mjs";

const near = (path) => fileURLToPath(new URL(path, import.meta.url));
const AWF = near("../../cli/bin/awf.js");
const STAND_IN = near("../../harness-cursor/src/test-support/stand-in.mjs");

const PINNED = near("../../../node_modules/.bin");

/** Each sets a home up, and gives the environment that its harness needs. */
export const HARNESSES = {
  claude: prepareClaudeHome,
  codex: prepareCodexHome,
  // Its stand-in: real processes, and cheap ones.
  cursor(home, { url }) {
    const launcher = `#!/bin/sh\nexec "${process.execPath}" "${STAND_IN}" "$@"\n`;
    fs.writeFileSync(join(home, "cursor-agent"), launcher, { mode: 0o700 });
    return { STAND_IN_MODEL_URL: url };
  },
};

/** A scratch project whose agents run on `harness`, against a scripted model. */
export async function openBench(harness) {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "awf-soak-")));
  const server = await startScriptedModel(model);
  const env = {
    ...(await HARNESSES[harness](folder, server)),
    HOME: folder,
    PATH: [folder, PINNED, dirname(process.execPath), "/usr/bin", "/bin"].join(":"),
    AWF_KEEP_AWAKE: "0",
    SOAK_HARNESS: harness,
  };
  const cwd = join(folder, "project");
  const store = await openStore(join(cwd, ".awf", "runs"), { create: true });
  fs.copyFileSync(near("flow.mjs"), join(cwd, "flow.mjs"));

  /** The living processes of this bench, by their environment: `ps` rows by pid. */
  const processes = (which = ["ax"]) => {
    let listing = "";
    try {
      const words = ["eww", ...which, "-o", "pid=", "-o", "command="];
      listing = execFileSync("ps", words, { encoding: "utf8", maxBuffer: Infinity });
    } catch (error) {
      // 1: no such process.
      if (error.status !== 1) throw error;
    }
    const rows = listing.split("\n").filter((row) => row.split(" ").includes(`HOME=${folder}`));
    return new Map(rows.map((row) => [Number.parseInt(row, 10), row]));
  };

  /** Whether `pid` was this bench's, and alive. */
  const kill = (pid) => {
    try {
      return processes(["-p", String(pid)]).has(pid) && process.kill(pid, "SIGKILL");
    } catch (error) {
      if (error.code === "ESRCH") return false;
      throw error;
    }
  };

  /** Resolves to the JSON that the command printed, or to nothing if it was killed. */
  async function awf(words, killAfterMs) {
    const child = spawn(process.execPath, [AWF, ...words, "--json"], {
      cwd,
      env,
      stdio: ["ignore", "pipe", "ignore"],
      timeout: killAfterMs,
      killSignal: "SIGKILL",
    });
    let printed = "";
    child.stdout.setEncoding("utf8").on("data", (text) => {
      printed += text;
    });
    const [exit] = await once(child, "close");
    if (printed.endsWith("\n")) return JSON.parse(printed.split("\n")[0]);
    return exit === null ? undefined : { exit };
  }

  return {
    folder,
    store,
    awf,
    kill,
    processes,
    recordFile: join(cwd, ".awf", "runs", "_record.db"),
    async close({ keep }) {
      for (const pid of processes().keys()) kill(pid);
      await store.close();
      if (!keep) fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
      await server.close();
    },
  };
}
