import {
  asObject,
  asString,
  type Failure,
  type HarnessProcess,
  type Json,
  type JsonObject,
  parseJsonLine,
} from "@awf/harness";
import { earlyExit } from "@awf/harness/internal";

/** A notification or a request from codex. */
export interface Call {
  readonly method: string;
  readonly params: JsonObject;
}

/** A request from codex, which waits until it gets a response. */
export interface Request extends Call {
  readonly id: Json;
  respond(result: JsonObject): void;
}

export type Response = { readonly result: JsonObject } | { readonly failure: Failure };

export interface Handlers {
  onNotification(call: Call): void;
  /** False tells codex that the method is not supported, so that it never waits. */
  onRequest(request: Request): boolean;
  /** The process is gone, and all that it wrote has been handled. */
  onClose(failure: Failure): void;
}

/** JSON-RPC with `codex app-server`, one message a line. */
export interface Connection {
  /** Never rejects: a refusal and the end of the process are both failures. */
  request(method: string, params: JsonObject): Promise<Response>;
  notify(method: string): void;
}

const METHOD_NOT_FOUND = -32601;

export function connect(
  child: Pick<HarnessProcess, "lines" | "exited" | "write">,
  handlers: Handlers,
): Connection {
  const pending = new Map<unknown, (response: Response) => void>();
  let lastId = 0;
  let closed: Failure | undefined;

  const send = (message: JsonObject) => child.write(`${encode(message)}\n`);

  function receive({ id, method, params, result, error }: JsonObject): void {
    if (typeof method !== "string") {
      const reason = asString(asObject(error)?.message) ?? JSON.stringify(error);
      pending.get(id)?.(
        error ? { failure: { reason, retryable: false } } : { result: asObject(result) ?? {} },
      );
      pending.delete(id);
      return;
    }
    const call = { method, params: asObject(params) ?? {} };
    if (id === undefined) {
      handlers.onNotification(call);
      return;
    }
    if (handlers.onRequest({ ...call, id, respond: (result) => send({ id, result }) })) return;
    send({ id, error: { code: METHOD_NOT_FOUND, message: `awf does not support ${method}` } });
  }

  async function read(): Promise<void> {
    for await (const line of child.lines) receive(parseJsonLine(line) ?? {});
    const failure = earlyExit("codex", await child.exited);
    closed = failure;
    for (const settle of pending.values()) settle({ failure });
    handlers.onClose(failure);
  }
  void read();

  return {
    request(method, params) {
      if (closed) return Promise.resolve({ failure: closed });
      return new Promise((resolve) => {
        pending.set(++lastId, resolve);
        send({ id: lastId, method, params });
      });
    },
    notify: (method) => send({ method }),
  };
}

/** codex silently ignores JSON that has half of a surrogate pair in it. */
function encode(message: JsonObject): string {
  return JSON.stringify(message, (_, value: unknown) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
}
