import { setTimeout as sleep } from "node:timers/promises";
import {
  asObject,
  type Exit,
  HarnessError,
  type JsonObject,
  parseJsonLine,
  type SessionOptions,
} from "@awf/harness";
import { permissionFlags } from "./permissions.ts";
import { startFailure } from "./protocol/failures.ts";
import { controlRequest, refusalOfUnknown } from "./protocol/input.ts";
import { linkSkills } from "./skills.ts";

/** How long claude gets to save its session and exit, before it is sent signals. */
const EXIT_GRACE_MS = 1000;

/** One running claude. */
export interface Connection {
  readonly exited: Promise<Exit>;
  send(message: JsonObject): void;
  /** The next message, or `undefined` after the exit. Unknown requests are refused here. */
  receive(): Promise<JsonObject | undefined>;
  close(): Promise<void>;
}

export type Target =
  | { readonly kind: "new" | "resume"; readonly id: string }
  | { readonly kind: "fork"; readonly id: string; readonly from: string };

/** Resolves once claude has loaded the session and can take a prompt. */
export async function connect(
  path: string,
  target: Target,
  options: SessionOptions,
): Promise<Connection> {
  const { signal } = options;
  const skills = await linkSkills(options);
  const flags = [
    ...sessionFlags(target, options),
    ...skills.flags,
    ...permissionFlags(options, skills.readable),
  ];
  if (signal.aborted) throw abandoned();
  const connection = start(path, flags, options);
  const abandon = () => void connection.close();
  signal.addEventListener("abort", abandon);
  connection.send(controlRequest("initialize"));

  let result: JsonObject | undefined;
  let message = await connection.receive();
  while (message && asObject(message.response)?.request_id !== "initialize") {
    if (message.type === "result") result = message;
    message = await connection.receive();
  }
  signal.removeEventListener("abort", abandon);
  if (message && !signal.aborted) return connection;

  await connection.close();
  if (signal.aborted) throw abandoned();
  const sought = target.kind === "fork" ? target.from : target.id;
  throw new HarnessError(startFailure(sought, await connection.exited, result));
}

export function sessionFlags(target: Target, { model, effort }: SessionOptions): string[] {
  return [
    ...targetFlags(target),
    ...(model === undefined ? [] : [`--model=${model}`]),
    ...(effort === undefined ? [] : [`--effort=${effort}`]),
  ];
}

function targetFlags(target: Target): string[] {
  if (target.kind === "resume") return [`--resume=${target.id}`];
  const copying = target.kind === "fork" ? [`--resume=${target.from}`, "--fork-session"] : [];
  return [...copying, `--session-id=${target.id}`];
}

function start(path: string, flags: readonly string[], options: SessionOptions): Connection {
  const child = options.spawn(path, [
    "--print",
    "--verbose",
    "--input-format=stream-json",
    "--output-format=stream-json",
    "--permission-prompt-tool=stdio",
    // Keeps `wfa` working for users who have turned claude's sandbox on.
    `--add-dir=${options.channel}`,
    ...flags,
  ]);
  const lines = child.lines[Symbol.asyncIterator]();
  const send = (message: JsonObject) => child.write(`${JSON.stringify(message)}\n`);

  return {
    exited: child.exited,
    send,
    async receive() {
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const message = parseJsonLine(line.value);
        const refusal = message && refusalOfUnknown(message);
        if (refusal) send(refusal);
        else if (message) return message;
      }
      return undefined;
    },
    async close() {
      child.closeInput();
      await Promise.race([child.exited, sleep(EXIT_GRACE_MS, undefined, { ref: false })]);
      await child.end();
    },
  };
}

function abandoned(): HarnessError {
  return new HarnessError({ reason: "The start of claude was abandoned.", retryable: true });
}
