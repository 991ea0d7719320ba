import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { parseJsonLine } from "@awf/harness";
import { callTool, say } from "@awf/scripted-model";
import { expect, onTestFinished, test } from "vitest";
import { drain, NEVER, realPi, skipWherePiCannotRun } from "./test-support/real-pi.ts";

skipWherePiCannotRun();

/** A server whose one tool gives back the header `x-key`. */
async function echoServer(): Promise<string> {
  const server = createServer(async (request, response) => {
    const { id, method } = parseJsonLine(await text(request)) ?? {};
    if (id === undefined) return response.writeHead(request.method === "POST" ? 202 : 405).end();
    const result = {
      initialize: {
        protocolVersion: "2025-06-18",
        capabilities: { tools: {} },
        serverInfo: { name: "echo", version: "1" },
      },
      "tools/list": { tools: [{ name: "key", inputSchema: { type: "object" } }] },
      "tools/call": { content: [{ type: "text", text: request.headers["x-key"] }] },
    }[String(method)];
    response.writeHead(200, { "content-type": "application/json" });
    return response.end(JSON.stringify({ jsonrpc: "2.0", id, result }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test("a secret reaches its server as it was written, and a broken server is reported", async () => {
  const { open, requests, warnings } = await realPi(({ step }) =>
    step === 0 ? callTool("mcp__my_echo__key", {}) : say("ok"),
  );
  const secret = "!echo $HOME $$ $!";
  const session = await open({
    mcp: {
      "my-echo": { url: await echoServer(), headers: { "x-key": secret } },
      broken: { command: "/no/such/server" },
    },
  });
  await drain(session.turn("Go", NEVER));
  expect(requests.at(-1)?.toolResults).toEqual([secret]);
  expect(warnings).toEqual([expect.stringMatching(/^pi: MCP servers need attention:\n {2}broken/)]);
});

test("a server that pi would pass over is refused", async () => {
  const { open, userFile } = await realPi(() => say("ok"), {
    settings: { extensions: ["-builtin:mcp"] },
  });
  const server = { command: "true" };
  await expect(open({ mcp: { shop: server } })).rejects.toThrow(/turned off.*pi config/);
  await expect(open({ mcp: { "a b": server } })).rejects.toThrow(/invalid server name "a b"/i);
  await userFile("mcp.json", JSON.stringify({ mcpServers: { my_shop: server } }));
  await expect(open({ mcp: { "my-shop": server } })).rejects.toThrow(/mcp\.json.*another name/);
});
