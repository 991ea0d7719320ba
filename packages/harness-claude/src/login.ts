import { execFile } from "node:child_process";
import { type Environment, parseJsonLine } from "@awf/harness";

const PATIENCE_MS = 20_000;

/** An API key counts as a login. Neither is checked with the provider. */
export function loggedIn(path: string, env: Environment): Promise<boolean | undefined> {
  const options = { env, timeout: PATIENCE_MS, killSignal: "SIGKILL" } as const;
  return new Promise((resolve) => {
    const child = execFile(path, ["auth", "status"], options, (_, stdout) => {
      const verdict = parseJsonLine(stdout)?.loggedIn;
      resolve(typeof verdict === "boolean" ? verdict : undefined);
    });
    child.stdin?.end();
  });
}
