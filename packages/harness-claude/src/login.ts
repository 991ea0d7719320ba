import { type Environment, parseJsonLine, runCommand } from "@awf/harness";

/** An API key counts as a login. Neither is checked with the provider. */
export async function loggedIn(path: string, env: Environment): Promise<boolean | undefined> {
  const { stdout } = await runCommand(path, ["auth", "status"], { env });
  const verdict = parseJsonLine(stdout)?.loggedIn;
  return typeof verdict === "boolean" ? verdict : undefined;
}
