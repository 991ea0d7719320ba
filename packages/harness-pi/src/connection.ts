import {
  asObject,
  asString,
  type Failure,
  type HarnessProcess,
  type JsonObject,
  parseJsonLine,
} from "@awf/harness";
import { EVENT_STATUS } from "./extension.ts";
import { exitFailure } from "./failures.ts";

export type Response =
  | { readonly data: JsonObject }
  | { readonly refusal: string }
  /** The process is gone. */
  | { readonly failure: Failure };

/** Commands to `pi --mode rpc`, one a line. */
export interface Connection {
  /** Never rejects. */
  command(type: string, fields?: JsonObject): Promise<Response>;
  /** Sends a record that pi does not respond to. */
  send(record: JsonObject): void;
  /** Resolves when the process is gone, and all that it wrote has been handled. */
  readonly closed: Promise<Failure>;
}

export function connect(child: HarnessProcess, onEvent: (event: JsonObject) => void): Connection {
  const waiting = new Map<unknown, (response: Response) => void>();
  let commands = 0;
  let hasAnswered = false;
  let failure: Failure | undefined;

  const send = (record: JsonObject) => child.write(`${JSON.stringify(record)}\n`);

  function settle({ id, success, data, error }: JsonObject): void {
    hasAnswered = true;
    const refusal = asString(error) ?? "pi gave no reason";
    waiting.get(id)?.(success ? { data: asObject(data) ?? {} } : { refusal });
    waiting.delete(id);
  }

  async function readToEnd(): Promise<Failure> {
    for await (const line of child.lines) {
      let record = parseJsonLine(line);
      if (record?.statusKey === EVENT_STATUS) record = parseJsonLine(String(record.statusText));
      if (record) (record.type === "response" ? settle : onEvent)(record);
    }
    failure = exitFailure(await child.exited, hasAnswered);
    for (const resolve of waiting.values()) resolve({ failure });
    return failure;
  }

  return {
    send,
    closed: readToEnd(),
    command: (type, fields) =>
      new Promise((resolve) => {
        if (failure) return resolve({ failure });
        const id = String(++commands);
        waiting.set(id, resolve);
        send({ ...fields, id, type });
      }),
  };
}
