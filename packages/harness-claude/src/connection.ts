import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  asObject,
  type Environment,
  type Exit,
  followLines,
  HarnessError,
  type JsonObject,
  parseJsonLine,
  type SessionOptions,
} from "@awf/harness";
import { endGracefully } from "@awf/harness/internal";
import { PARTS } from "./after-compaction.ts";
import { ENV, sessionFlags, type Target } from "./launch.ts";
import { McpServers } from "./mcp.ts";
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
  /** Waits up to `ms`, and says whether `receive` would return at once. */
  hasMessage(ms: number): Promise<boolean>;
  close(): Promise<void>;
}

/** Resolves once claude has loaded the session and can take a prompt. */
export async function connect(
  path: string,
  target: Target,
  options: SessionOptions,
): Promise<Connection> {
  const { signal } = options;
  const skills = await linkSkills(options);
  if (signal.aborted) throw abandoned();
  const mcp = new McpServers(options);
  const debugLog = join(options.scratch, `debug-${randomUUID()}.log`);
  const flags = [
    ...(mcp.connecting ? [...mcp.flags, `--debug-file=${debugLog}`] : []),
    ...sessionFlags(target, options),
    ...skills.flags,
    ...permissionFlags(options, skills.readable),
  ];
  const connection = start(path, flags, { ...ENV, ...mcp.env }, options);
  const abandon = () => void connection.close();
  signal.addEventListener("abort", abandon);
  const hooks = { SessionStart: [{ matcher: "compact", hookCallbackIds: PARTS.map(String) }] };
  connection.send(controlRequest("initialize", { hooks }));

  let result: JsonObject | undefined;
  let message = await connection.receive();
  while (message && asObject(message.response)?.request_id !== "initialize") {
    if (message.type === "result") result = message;
    message = await connection.receive();
  }
  signal.removeEventListener("abort", abandon);
  mcp.removeFile();
  if (message) await mcp.connected(followLines(debugLog, "start"), signal);
  if (message && !signal.aborted) return connection;

  await connection.close();
  if (signal.aborted) throw abandoned();
  const sought = target.kind === "fork" ? target.from : target.id;
  throw new HarnessError(startFailure(sought, await connection.exited, result));
}

function start(
  path: string,
  flags: readonly string[],
  env: Environment,
  options: SessionOptions,
): Connection {
  const child = options.spawn(
    path,
    [
      "--print",
      "--verbose",
      "--input-format=stream-json",
      "--output-format=stream-json",
      "--permission-prompt-tool=stdio",
      // Keeps `wfa` working for users who have turned claude's sandbox on.
      `--add-dir=${options.channel}`,
      ...flags,
    ],
    { env },
  );
  const lines = child.lines[Symbol.asyncIterator]();
  let next: Promise<JsonObject | undefined> | undefined;
  const send = (message: JsonObject) => child.write(`${JSON.stringify(message)}\n`);

  async function read(): Promise<JsonObject | undefined> {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const message = parseJsonLine(line.value);
      const refusal = message && refusalOfUnknown(message);
      if (refusal) send(refusal);
      else if (message) return message;
    }
    return undefined;
  }

  return {
    exited: child.exited,
    send,
    receive() {
      const message = next ?? read();
      next = undefined;
      return message;
    },
    hasMessage(ms) {
      next ??= read();
      return Promise.race([next.then(() => true), sleep(ms, false)]);
    },
    async close() {
      await endGracefully(child, EXIT_GRACE_MS);
    },
  };
}

function abandoned(): HarnessError {
  return new HarnessError({ reason: "The start of claude was abandoned.", retryable: true });
}
