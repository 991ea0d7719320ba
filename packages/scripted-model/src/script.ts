/** Decides the model's next move. It is called once for each request that offers tools. */
export type Script = (request: ModelRequest) => Reply | Promise<Reply>;

/** One request from a harness, in terms that do not depend on its API. */
export interface ModelRequest {
  readonly api: "anthropic-messages" | "openai-responses";
  /** The latest prompt, without the context that the harness adds around it. */
  readonly prompt: string;
  /** Everything so far, earlier turns included. */
  readonly conversation: readonly Message[];
  /** What the tools called since `prompt` gave back, as the model would read it. */
  readonly toolResults: readonly string[];
  /** How many tools the model has called since `prompt`: 0 on a turn's first request. */
  readonly step: number;
  /** The names of the tools on offer. */
  readonly tools: readonly string[];
  readonly model: string;
  readonly effort: string | undefined;
  /** The request as it was sent. */
  readonly body: Readonly<Record<string, unknown>>;
}

export interface Message {
  /** `context` is text that the harness put in by itself, such as a reminder. */
  readonly kind: "prompt" | "context" | "text" | "toolCall" | "toolResult";
  readonly text: string;
}

export type Reply =
  | { readonly kind: "say"; readonly text: string }
  | { readonly kind: "shell"; readonly command: string }
  | { readonly kind: "callTool"; readonly name: string; readonly input: unknown }
  | ({ readonly kind: "httpError"; readonly status: number } & HttpErrorOptions)
  | { readonly kind: "hang" }
  | { readonly kind: "cutOff"; readonly error?: Readonly<Record<string, unknown>> }
  | { readonly kind: "reset" };

export interface HttpErrorOptions {
  readonly message?: string;
  /** Fields for the body's `error` object, such as `type`. */
  readonly error?: Readonly<Record<string, unknown>>;
  readonly headers?: Readonly<Record<string, string>>;
}

/** Ends the turn with this text. */
export function say(text: string): Reply {
  return { kind: "say", text };
}

/** Runs a command with whichever shell tool the harness offers. */
export function shell(command: string): Reply {
  return { kind: "shell", command };
}

/** Calls a tool by the harness's own name for it. */
export function callTool(name: string, input: unknown): Reply {
  return { kind: "callTool", name, input };
}

/** Refuses the request. A harness that retries reaches the script again. */
export function httpError(status: number, options: HttpErrorOptions = {}): Reply {
  return { kind: "httpError", status, ...options };
}

/** Never answers. */
export function hang(): Reply {
  return { kind: "hang" };
}

/** Begins an answer, and closes the stream before its end. */
export function cutOff(): Reply {
  return { kind: "cutOff" };
}

/** Begins an answer, and then sends an `error` event with these fields, such as `type`. */
export function streamError(error: Readonly<Record<string, unknown>>): Reply {
  return { kind: "cutOff", error };
}

/** Resets the connection, so the harness gets `ECONNRESET`. */
export function resetConnection(): Reply {
  return { kind: "reset" };
}

/** What each answered request is billed. `inputTokens` includes the cached ones. */
export const USAGE_PER_REPLY: {
  readonly inputTokens: number;
  readonly cachedInputTokens: number;
  readonly outputTokens: number;
} = { inputTokens: 100, cachedInputTokens: 10, outputTokens: 20 };
