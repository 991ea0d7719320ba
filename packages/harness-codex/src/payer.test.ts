import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { hang } from "@awf/scripted-model";
import { expect, onTestFinished, test } from "vitest";
import { codex } from "./index.ts";
import { realCodex, runTurn } from "./test-support/real-codex.ts";

const CLAIMS = {
  exp: 4e9,
  email: "user@example.com",
  "https://api.openai.com/auth": { chatgpt_plan_type: "plus", chatgpt_account_id: "account" },
};
const TOKEN = `e30.${Buffer.from(JSON.stringify(CLAIMS)).toString("base64url")}.invented`;

/** Stands in for both of OpenAI's hosts, and notes whom each request to the model would be billed to. */
async function startProvider() {
  const billed = new Set<string | undefined>();
  const server = createServer((request, response) => {
    if (request.url?.endsWith("/responses")) billed.add(request.headers.authorization);
    response.writeHead(400).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, billed };
}

test.each([
  ["", TOKEN, "the ChatGPT login pays, not OPENAI_API_KEY"],
  ['env_key = "CODEX_API_KEY"', "codex-key", "CODEX_API_KEY pays, not the ChatGPT login"],
] as const)(
  "with the provider's setting %j, names the one that is billed",
  async (setting, key, clause) => {
    const { url, billed } = await startProvider();
    const { open, home, env, warnings } = await realCodex(hang);
    const config = `model_provider = "mock"
    chatgpt_base_url = "${url}/backend-api"
    analytics.enabled = false
    check_for_update_on_startup = false
    features = { plugins = false, apps = false }
    [model_providers.mock]
    name = "mock"
    base_url = "${url}/v1"
    requires_openai_auth = true
    ${setting}`;
    const tokens = {
      id_token: TOKEN,
      access_token: TOKEN,
      refresh_token: "",
      account_id: "account",
    };
    const login = { auth_mode: "chatgpt", tokens, last_refresh: new Date().toISOString() };
    writeFileSync(join(home, ".codex/config.toml"), config);
    writeFileSync(join(home, ".codex/auth.json"), JSON.stringify(login));
    Object.assign(env, { CODEX_REFRESH_TOKEN_URL_OVERRIDE: url });
    async function payer() {
      const cli = await codex.detect(env);
      return cli.found && cli.payer?.();
    }
    expect(await payer(), "with no key").toBeUndefined();

    Object.assign(env, { OPENAI_API_KEY: "openai-key", CODEX_API_KEY: "codex-key" });
    expect(await payer()).toBe(clause);
    await runTurn(await open(), "go");
    expect(warnings).toEqual([`For codex, ${clause}.`]);
    expect([...billed]).toEqual([`Bearer ${key}`]);
  },
);
