import {
  type Answer,
  asString,
  type JsonObject,
  readElicitation,
  type TurnEvent,
} from "@awf/harness";

/** An MCP server's request for values. A hook's input and a control request have the same fields. */
export function elicitationOf(
  id: string,
  request: JsonObject,
): {
  readonly event: Extract<TurnEvent, { kind: "question" }>;
  resultOf(answer: Answer): JsonObject;
} {
  const server = asString(request.mcp_server_name) ?? "unknown";
  const { questions, resultOf } = readElicitation({
    server,
    message: asString(request.message) ?? "",
    schema: request.requested_schema,
    url: asString(request.url),
  });
  return { event: { kind: "question", id, questions, server }, resultOf };
}
