import { spawn } from "node:child_process";
import {
  asObject,
  type Environment,
  type JsonObject,
  parseJsonLine,
  readLines,
} from "@awf/harness";
import { payerOf } from "./payer.ts";
import { CLIENT } from "./thread.ts";

const TIMEOUT_MS = 20_000;

/**
 * Asks the app-server, because `codex login status` says no when a provider needs no OpenAI
 * account.
 */
export async function loggedIn(executable: string, env: Environment): Promise<boolean | undefined> {
  const { account, requiresOpenaiAuth } = (await ask(executable, env, "account/read")) ?? {};
  if (account) return true;
  return requiresOpenaiAuth === true ? false : undefined;
}

export async function payer(executable: string, env: Environment): Promise<string | undefined> {
  const config = asObject((await ask(executable, env, "config/read"))?.config);
  return config && payerOf(env, config, () => ask(executable, env, "getAuthStatus"));
}

/** Starts an app-server for one request. `undefined` if the server or the request fails. */
async function ask(
  executable: string,
  env: Environment,
  method: string,
): Promise<JsonObject | undefined> {
  const child = spawn(executable, ["app-server"], {
    env,
    stdio: ["pipe", "pipe", "ignore"],
    timeout: TIMEOUT_MS,
  });
  const closed = new Promise((resolve) => child.on("close", resolve));
  // Either error shows up below as output that ends with no answer.
  child.on("error", () => {});
  child.stdin.on("error", () => {});
  const calls = [
    { id: "hello", method: "initialize", params: CLIENT },
    { method: "initialized" },
    { id: "question", method, params: {} },
  ];
  for (const call of calls) child.stdin.write(`${JSON.stringify(call)}\n`);

  let answer: JsonObject | undefined;
  for await (const line of readLines(child.stdout)) {
    const { id, result } = parseJsonLine(line) ?? {};
    if (id !== "question") continue;
    answer = asObject(result);
    child.stdin.end();
  }
  await closed;
  return answer;
}
