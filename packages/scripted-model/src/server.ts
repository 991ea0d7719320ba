import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { anthropicMessages } from "./anthropic-messages.ts";
import { type Dialect, fieldsOf, readRequest, type StreamEvent } from "./dialect.ts";
import { openaiResponses } from "./openai-responses.ts";
import {
  type HttpErrorOptions,
  type ModelRequest,
  type Reply,
  type Script,
  say,
} from "./script.ts";

export interface ScriptedModel {
  /** `http://127.0.0.1:<port>` */
  readonly url: string;
  /** Every request that reached the script, oldest first. */
  readonly requests: readonly ModelRequest[];
  /** Stops the server. Rejects with the first error that the script threw, if there was one. */
  close(): Promise<void>;
}

const DIALECTS = new Map([
  ["/v1/messages", anthropicMessages],
  ["/v1/responses", openaiResponses],
]);

const ERROR_TYPES: Readonly<Record<number, string>> = {
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};

/** Serves Anthropic Messages and OpenAI Responses on a free loopback port. */
export async function startScriptedModel(script: Script): Promise<ScriptedModel> {
  const requests: ModelRequest[] = [];
  const scriptErrors: unknown[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const dialect = DIALECTS.get(incoming.url?.split("?")[0] ?? "");
    if (!dialect || incoming.method !== "POST") return refuse(response, 404);
    const request = readRequest(dialect, fieldsOf(await json(incoming)));
    // Harnesses ask for titles and summaries on the side, and offer no tools when they do.
    if (request.tools.length === 0) return send(response, say("Scripted"), dialect, request);
    requests.push(request);
    try {
      const reply = await script(request);
      if (!reply?.kind) {
        throw new Error(`The script gave no reply at step ${request.step} of: ${request.prompt}`);
      }
      send(response, reply, dialect, request);
    } catch (error) {
      scriptErrors.push(error);
      // No harness retries a 400, so the turn fails at once and quotes the error.
      refuse(response, 400, { message: `The script threw: ${error}` });
    }
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error) => refuse(response, 400, { message: String(error) }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async close() {
      await new Promise((resolve) => server.close(resolve).closeAllConnections());
      if (scriptErrors.length > 0) throw scriptErrors.splice(0)[0];
    },
  };
}

function send(response: ServerResponse, reply: Reply, dialect: Dialect, request: ModelRequest) {
  if (reply.kind === "hang") return;
  if (reply.kind === "httpError") refuse(response, reply.status, reply);
  else if (reply.kind === "reset") response.socket?.resetAndDestroy();
  else if (reply.kind === "cutOff") {
    const start = dialect.stream({ kind: "say", text: "" }, request).slice(0, 1);
    stream(response, reply.error ? [...start, { type: "error", error: reply.error }] : start);
  } else stream(response, dialect.stream(reply, request));
}

function stream(response: ServerResponse, events: readonly StreamEvent[]): void {
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(events.map((e) => `event: ${e.type}\ndata: ${JSON.stringify(e)}\n\n`).join(""));
}

/** One body serves both APIs: each reads `error.type` and `error.message`. */
function refuse(response: ServerResponse, status: number, options: HttpErrorOptions = {}): void {
  const error = {
    type: ERROR_TYPES[status] ?? (status >= 500 ? "api_error" : "invalid_request_error"),
    message: options.message ?? STATUS_CODES[status] ?? "Error",
    ...options.error,
  };
  response.writeHead(status, { "content-type": "application/json", ...options.headers });
  response.end(JSON.stringify({ type: "error", error }));
}
