// An MCP server with one tool, which codex will not call without approval.
import { createInterface } from "node:readline";

const order = {
  name: "order",
  inputSchema: { type: "object", properties: { item: { type: "string" } } },
  annotations: { destructiveHint: true },
};
const results = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "shop", version: "1" },
  }),
  "tools/list": () => ({ tools: [order] }),
  "tools/call": (call) => ({ content: [{ type: "text", text: `Ordered ${call.arguments.item}` }] }),
};

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method]?.(params) ?? {} }));
}
