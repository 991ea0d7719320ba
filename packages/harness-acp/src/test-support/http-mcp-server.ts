import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const TOKEN = "invented-token-of-the-vault";

/** Call it inside a test. Its tool `open` says whether the call had the token. Gives its URL. */
export async function startVault(): Promise<string> {
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") return void response.writeHead(405).end();
    const { id, method, params } = JSON.parse(await text(request));
    if (id === undefined) return void response.writeHead(202).end();
    const said = request.headers.authorization === `Bearer ${TOKEN}` ? "is open" : "stays shut";
    const results: Record<string, object> = {
      initialize: {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: "vault", version: "1" },
      },
      "tools/list": { tools: [{ name: "open", inputSchema: { type: "object", properties: {} } }] },
      "tools/call": { content: [{ type: "text", text: `The vault ${said}` }] },
    };
    const result = results[method];
    const reply = result ? { result } : { error: { code: -32601, message: "No such method" } };
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
}
