import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { asObject, type Session } from "@awf/harness";
import { callTool, say } from "@awf/scripted-model";
import { expect, onTestFinished, test } from "vitest";
import { writeShopServer } from "../../harness/src/conformance/mcp-server.ts";
import { codex } from "./index.ts";
import { PLACEMENTS, realCodex, runTurn } from "./test-support/real-codex.ts";

const EVERYTHING = fileURLToPath(
  new URL("../../../scripts/harnesses/node_modules/.bin/mcp-server-everything", import.meta.url),
);
const TOKEN = "Bearer invented-mcp-token";

/** Its one tool says whether the request had the token. */
async function startHttpServer(): Promise<string> {
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") return void response.writeHead(405).end();
    const { id, method, params } = asObject(await json(request)) ?? {};
    if (id === undefined) return void response.writeHead(202).end();
    const text = request.headers.authorization === TOKEN ? "Welcome back" : "Who are you?";
    const result = {
      initialize: {
        protocolVersion: asObject(params)?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: "desk", version: "1" },
      },
      "tools/list": { tools: [{ name: "greet", inputSchema: { type: "object" } }] },
      "tools/call": { content: [{ type: "text", text }] },
    }[String(method)];
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ jsonrpc: "2.0", id, result: result ?? {} }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
}

test.each(PLACEMENTS)(
  "%s, servers are there from the first request of each process",
  async (placement) => {
    const code = `for (const { name } of ALL_TOOLS) {
    if (/^mcp__(everything__echo|desk.*__greet)$/.test(name)) text(await tools[name]({ message: "hi" }));
  }`;
    const { open, optionsWith, model, warnings, exposed } = await realCodex(
      ({ step }) => (step ? say("ok") : callTool("exec", code)),
      // The user has a server of the same name, and of the other kind.
      { placement, config: () => 'mcp_servers.desk = { command = "false" }' },
    );
    const mcp = {
      // Slower than codex waits by default.
      everything: {
        command: "sh",
        args: ["-c", 'sleep 1.5; exec "$0" stdio', EVERYTHING],
        env: { KEY: TOKEN },
      },
      desk: { url: await startHttpServer(), headers: { Authorization: TOKEN } },
      broken: { command: "/no/such/server" },
    };
    async function callBoth(session: Session | undefined): Promise<void> {
      const turn = session && (await runTurn(session, "go"));
      expect(turn?.ending).toEqual({ kind: "completed" });
      expect(model.requests.at(-1)?.toolResults.join()).toMatch(/Welcome back.*Echo: hi/s);
      await session?.release();
    }

    const first = await open({ mcp });
    await callBoth(first);
    expect(warnings).toEqual([
      "The MCP server broken did not start, so its tools are missing: No such file or directory (os error 2)",
    ]);
    // A pane resumes its thread at every start, and a fork is always headless.
    if (placement === "headless") {
      await callBoth(await open({ mcp, resume: first.ref }));
      await callBoth(await codex.fork?.(first.ref, optionsWith({ mcp })));
    }
    expect(exposed.join("\n")).toContain("Echo: hi");
    expect(exposed.filter((text) => text.includes("invented-mcp-token"))).toEqual([]);
    expect(readdirSync(optionsWith().scratch).filter((name) => /secret/.test(name))).toEqual([]);
  },
);

test("the model reads why a server's question was declined", async () => {
  const { open, model, root } = await realCodex(({ prompt, step }) =>
    prompt === "go" && !step ? callTool("mcp__shop__restock", {}) : say("ok"),
  );
  const session = await open({ mcp: { shop: writeShopServer(join(root, "cache")) } });
  await runTurn(session, "go", undefined, async (event) => {
    if (event.kind !== "question") return;
    await session.answer?.(event.id, { kind: "decline", message: "It has been asked." });
  });
  expect(model.requests[1]?.conversation.slice(-2)).toEqual([
    { kind: "toolResult", text: expect.stringContaining("Restocked: decline") },
    { kind: "context", text: "It has been asked." },
  ]);
});

test("in a pane, a server's form is left to a person", async () => {
  const { open, root } = await realCodex(() => callTool("mcp__shop__restock", {}), {
    placement: "pane",
  });
  const session = await open({ mcp: { shop: writeShopServer(join(root, "cache")) } });
  expect((await runTurn(session, "go")).ending).toEqual({
    kind: "blocked",
    reason: expect.stringContaining("How many?"),
  });
});
