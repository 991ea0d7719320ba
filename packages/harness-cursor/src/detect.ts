import { execFile } from "node:child_process";
import { realpath } from "node:fs/promises";
import { basename, delimiter } from "node:path";
import {
  type Detection,
  detectCli,
  type Environment,
  findExecutable,
  parseJsonLine,
} from "@awf/harness";
import { loginCommand } from "./failures.ts";

const INSTALL = "curl https://cursor.com/install -fsS | bash";
const STATUS_TIMEOUT_MS = 20_000;

export async function detect(env: Environment): Promise<Detection> {
  const path = await findCursor(env);
  const cli = await detectCli({ names: path ? [path] : [], install: INSTALL }, env);
  if (!cli.found) return cli;
  return { ...cli, login: loginCommand(cli.path), loggedIn: () => loggedIn(cli.path, env) };
}

/**
 * Both names are links to a file called `cursor-agent`. That tells them from other programs called
 * `agent`, and from the script of an unrelated npm package that is also called `cursor-agent`.
 */
async function findCursor(env: Environment): Promise<string | undefined> {
  for (const name of ["cursor-agent", "agent"]) {
    for (const PATH of (env.PATH ?? "").split(delimiter)) {
      const path = await findExecutable(name, { PATH });
      const target = path && (await realpath(path).catch(() => undefined));
      if (!target || target.includes("/node_modules/cursor-agent/")) continue;
      if (name === "cursor-agent" || basename(target) === "cursor-agent") return path;
    }
  }
  return undefined;
}

/** `status` exits 0 either way, and knows only of a stored login, not of an API key. */
function loggedIn(path: string, env: Environment): Promise<boolean | undefined> {
  const options = { env, timeout: STATUS_TIMEOUT_MS, killSignal: "SIGKILL" } as const;
  return new Promise<boolean | undefined>((resolve) => {
    execFile(path, ["status", "--format", "json"], options, (_, stdout) => {
      const stored = parseJsonLine(stdout)?.isAuthenticated;
      resolve(stored === true || (stored === false && !env.CURSOR_API_KEY) ? stored : undefined);
    }).stdin?.end();
  }).catch(() => undefined);
}
