import type { Launch } from "@awf/core";
import { readDotEnv } from "./project/dot-env.ts";
import { askService } from "./service/protocol.ts";

/**
 * The environment for a wake: the variables that the run started with, and no others. Each value
 * comes from the first of these that has it: the service, the project's `.env`, this process. If
 * the service keeps nothing for `run`, this process comes before `.env`.
 */
export async function wakingEnvironment(
  cwd: string,
  { path, variables }: NonNullable<Launch["waking"]>,
  run?: { readonly runRoot: string; readonly ref: string },
): Promise<Record<string, string>> {
  const kept = (run && (await askService("variables", run))) ?? {};
  const given = Object.keys(kept).length > 0 ? kept : process.env;
  const complete = variables.every((name) => given[name] !== undefined);
  const saved = complete ? {} : await readDotEnv(cwd);
  const values = variables.flatMap((name) => {
    const value = given[name] ?? saved[name] ?? process.env[name];
    return value === undefined ? [] : [[name, value]];
  });
  return { ...Object.fromEntries(values), PATH: path };
}
