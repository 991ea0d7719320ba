import type { IncomingMessage } from "node:http";
import type { Client, RecordOptions } from "@awf/client";
import type { Context } from "hono";
import type { Caller } from "./tokens.ts";

/** What the server hands the app with each request. */
export interface Bindings {
  readonly incoming: IncomingMessage;
  readonly client: Client;
  /** What the client was made with. */
  readonly record: RecordOptions;
  /** Aborts when the caller leaves or the server closes. */
  readonly signal: AbortSignal;
}

export interface Env {
  Bindings: Bindings;
  Variables: { caller: Caller };
}

/** A request, with its bindings. */
export type Call = Context<Env>;

export type Endpoint = readonly ["GET" | "POST", (call: Call) => Promise<Response>];
