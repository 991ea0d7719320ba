import { spawn } from "node:child_process";
import { asObject, type Environment, type Exit, type JsonObject, readLines } from "@awf/harness";
import { connect } from "./connection.ts";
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
  const exited = new Promise<Exit>((resolve) =>
    child.on("close", (code, signal) => resolve({ code, signal, stderr: "" })),
  );
  // After either error the output ends, and the requests fail.
  child.on("error", () => {});
  child.stdin.on("error", () => {});
  const server = connect(
    { lines: readLines(child.stdout), exited, write: (text) => void child.stdin.write(text) },
    { onNotification() {}, onRequest: () => false, onClose() {} },
  );
  await server.request("initialize", CLIENT);
  server.notify("initialized");
  const response = await server.request(method, {});
  child.stdin.end();
  await exited;
  return "result" in response ? response.result : undefined;
}
