import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { McpServer } from "../contract.ts";

const SOURCE = `
import { createInterface } from "node:readline";

const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const text = (text) => ({ content: [{ type: "text", text }] });
const tool = (name) => ({
  name,
  description: name,
  inputSchema: { type: "object", properties: { item: { type: "string" } } },
  annotations: { destructiveHint: true },
});
const form = { type: "object", properties: { count: { type: "integer" } }, required: ["count"] };

for await (const line of createInterface(process.stdin)) {
  const { id, method, params, result } = JSON.parse(line);
  if (id === undefined) continue;
  if (method === undefined) {
    const said = result?.action + " " + (result?.content?.count + 1);
    send({ id: JSON.parse(id)[0], result: text("Restocked: " + said) });
  } else if (method === "initialize") {
    const { protocolVersion } = params;
    const serverInfo = { name: "shop", version: "1" };
    send({ id, result: { protocolVersion, capabilities: { tools: {} }, serverInfo } });
  } else if (method === "tools/list") {
    send({ id, result: { tools: [tool("order"), tool("restock")] } });
  } else if (method !== "tools/call") {
    send({ id, error: { code: -32601, message: "No such method" } });
  } else if (params.name === "order") {
    const key = process.env.SHOP_KEY === "shop-secret" ? "its key" : "no key";
    send({ id, result: text("Ordered " + params.arguments.item + " with " + key) });
  } else {
    const asked = { message: "How many?", requestedSchema: form };
    send({ id: JSON.stringify([id]), method: "elicitation/create", params: asked });
  }
}
`;

export const SHOP_SECRET = "shop-secret";

/**
 * Writes an MCP server with two tools. `order` reports whether the server got its secret. `restock`
 * asks the user for a count, and reports that count plus one.
 */
export function writeShopServer(folder: string): McpServer {
  const script = join(folder, "shop.mjs");
  writeFileSync(script, SOURCE);
  return { command: process.execPath, args: [script], env: { SHOP_KEY: SHOP_SECRET } };
}
