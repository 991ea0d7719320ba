import { spawn } from "node:child_process";
import { asObject, type Environment, parseJsonLine, readLines } from "@awf/harness";
import { CLIENT } from "./thread.ts";

const PATIENCE_MS = 20_000;

/** `codex login status` would say no to everyone whose provider needs no OpenAI account. */
export async function loggedIn(executable: string, env: Environment): Promise<boolean | undefined> {
  const child = spawn(executable, ["app-server"], {
    env,
    stdio: ["pipe", "pipe", "ignore"],
    timeout: PATIENCE_MS,
  });
  const closed = new Promise((resolve) => child.on("close", resolve));
  // Either shows as an output that ends with no answer.
  child.on("error", () => {});
  child.stdin.on("error", () => {});
  const calls = [
    { id: "hello", method: "initialize", params: CLIENT },
    { method: "initialized" },
    { id: "account", method: "account/read", params: {} },
  ];
  for (const call of calls) child.stdin.write(`${JSON.stringify(call)}\n`);

  let verdict: boolean | undefined;
  for await (const line of readLines(child.stdout)) {
    const { id, result } = parseJsonLine(line) ?? {};
    if (id !== "account") continue;
    const { account, requiresOpenaiAuth } = asObject(result) ?? {};
    if (account) verdict = true;
    else if (requiresOpenaiAuth === true) verdict = false;
    child.stdin.end();
  }
  await closed;
  return verdict;
}
