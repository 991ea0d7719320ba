import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Answer, JsonObject, TurnEvent } from "@awf/harness";
import { callTool, type Reply, say } from "@awf/scripted-model";
import { expect, onTestFinished, test } from "vitest";
import { PLACEMENTS, runTurn, scratchClaude } from "./test-support/scratch-claude.ts";

const EVERYTHING = fileURLToPath(
  new URL("../../../scripts/harnesses/node_modules/.bin/mcp-server-everything", import.meta.url),
);
const SECRET = `Bearer secret-\${HOME}`;

/** A server over HTTP with one tool, for those who know the secret. It is slower than claude expects. */
async function startVault(): Promise<string> {
  const server = createServer(async (request, response) => {
    if (request.headers.authorization !== SECRET) return response.writeHead(401).end();
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method } = (await json(request)) as JsonObject;
    if (id === undefined) return response.writeHead(202).end();
    await sleep({ initialize: 5500, "tools/list": 1000 }[String(method)] ?? 0);
    const serverInfo = { name: "vault", version: "1" };
    const result = {
      initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo },
      "tools/list": { tools: [{ name: "open", inputSchema: { type: "object" } }] },
      "tools/call": { content: [{ type: "text", text: "the-vault-is-open" }] },
    }[String(method)];
    const outcome = result ? { result } : { error: { code: -32601, message: "No such method" } };
    response.writeHead(200, { "content-type": "application/json" });
    return response.end(JSON.stringify({ jsonrpc: "2.0", id, ...outcome }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
}

test.each(PLACEMENTS)(
  "an agent uses its MCP servers from the first request, %s",
  async (placement) => {
    const calls: Reply[] = [];
    const { openAt, model, seen, transcript, options } = await scratchClaude(
      () => calls.shift() ?? say("ok"),
    );
    const url = await startVault();
    // It starts only if its variable arrives as written.
    const start = `[ "$KEY" = 'key-$'"{HOME}" ] && exec "$0" stdio`;
    const mcp = {
      everything: { command: "sh", args: ["-c", start, EVERYTHING], env: { KEY: `key-\${HOME}` } },
      "the-vault": { url, headers: { Authorization: SECRET } },
      locked: { url, headers: { Authorization: "Bearer secret-that-is-wrong" } },
      missing: { command: "no-such-program" },
    };
    const session = await openAt(placement, { mcp });
    calls.push(
      callTool("mcp__everything__echo", { message: "hello" }),
      callTool("mcp__the-vault__open", {}),
    );
    const { ending } = await runTurn(session, "Call", undefined, (event) =>
      expect(event).not.toHaveProperty("id"),
    );
    expect(ending).toEqual({ kind: "completed" });
    expect(model.requests[0].tools).toEqual(
      expect.arrayContaining(["mcp__everything__echo", "mcp__the-vault__open"]),
    );
    expect(model.requests.at(-1)?.toolResults).toEqual(["Echo: hello", "the-vault-is-open"]);
    expect(seen.warnings.toSorted()).toEqual([
      expect.stringMatching(/without the MCP server locked.*401/),
      expect.stringMatching(/without the MCP server missing.*(ENOENT|not found)/),
    ]);

    async function elicit(answerTo: (asked: Extract<TurnEvent, { kind: "question" }>) => Answer) {
      calls.push(callTool("mcp__everything__trigger-elicitation-request", {}));
      const { ending } = await runTurn(session, "Ask", undefined, async (event) => {
        if (event.kind !== "question") return;
        expect(event.server).toBe("everything");
        expect(await session.answer?.(event.id, answerTo(event))).toBe(true);
      });
      expect(ending).toEqual({ kind: "completed" });
      return JSON.stringify(model.requests.at(-1)?.body);
    }
    const named = await elicit(({ questions }) => ({
      kind: "answers",
      answers: questions.map((_, index) => (index === 0 ? "a-name-given" : null)),
    }));
    expect(named).toContain("a-name-given");
    expect(await elicit(() => ({ kind: "decline", message: "it-has-been-asked" }))).toContain(
      "it-has-been-asked",
    );

    await session.release();
    expect(transcript() + seen.warnings).not.toMatch(/secret-|key-\$/);
    expect(readdirSync(options.scratch).filter((name) => name.startsWith("mcp-"))).toEqual([]);
  },
);
