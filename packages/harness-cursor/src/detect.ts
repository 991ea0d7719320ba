import { realpath } from "node:fs/promises";
import { basename, delimiter } from "node:path";
import {
  type Detection,
  detectCli,
  type Environment,
  findExecutable,
  parseJsonLine,
  runCommand,
} from "@awf/harness";
import { loginCommand } from "./failures.ts";

const INSTALL = "curl https://cursor.com/install -fsS | bash";

export async function detect(env: Environment): Promise<Detection> {
  const path = await findCursor(env);
  const cli = await detectCli({ names: path ? [path] : [], install: INSTALL }, env);
  if (!cli.found) return cli;
  return { ...cli, login: loginCommand(cli.path), loggedIn: () => loggedIn(cli.path, env) };
}

/**
 * Both of Cursor's command names are symlinks to a file called `cursor-agent`. That tells them from
 * other programs called `agent`, and from an unrelated npm package that is also called
 * `cursor-agent`.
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
async function loggedIn(path: string, env: Environment): Promise<boolean | undefined> {
  const { stdout } = await runCommand(path, ["status", "--format", "json"], { env });
  const stored = parseJsonLine(stdout)?.isAuthenticated;
  return stored === true || (stored === false && !env.CURSOR_API_KEY) ? stored : undefined;
}
