import { randomUUID } from "node:crypto";
import { realpath, writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  asArray,
  asObject,
  asString,
  HarnessError,
  type JsonObject,
  type SessionOptions,
  type SessionRef,
  type Skill,
} from "@awf/harness";
import type { Connection } from "./connection.ts";
import { extensionSource } from "./extension.ts";
import { checkMcpSupport, prepareMcp } from "./mcp.ts";
import { sessionArguments } from "./session-file.ts";
import type { TurnNotes } from "./turn-notes.ts";

export interface Started {
  readonly ref: SessionRef;
  readonly provider: string | undefined;
}

/** Writes the files that pi starts from, and returns its arguments. */
export async function prepareArguments(
  options: SessionOptions,
  original: SessionRef | undefined,
  notes: TurnNotes,
  prelude?: string,
): Promise<string[]> {
  const { model, effort, skills, scratch } = options;
  const source = extensionSource(
    options.permissions,
    [notes.source, await prepareMcp(options)],
    prelude,
  );
  // A new name each time, because a sandboxed agent can leave a symlink at any name that it can
  // predict.
  const extension = join(scratch, `awf-${randomUUID()}.mjs`);
  await writeFile(extension, source, { flag: "wx" });
  return [
    ...["--extension", extension],
    ...(await sessionArguments(options, original)),
    ...(model === undefined ? [] : ["--model", model]),
    ...(effort === undefined ? [] : ["--thinking", effort]),
    ...skills.flatMap(({ path }) => ["--skill", path]),
  ];
}

/** Waits until pi takes commands. */
export async function started(connection: Connection, options: SessionOptions): Promise<Started> {
  const state = await read(connection, "get_state");
  const id = asString(state.sessionId);
  const file = asString(state.sessionFile);
  if (id === undefined || file === undefined) {
    throw new Error("it names no session file. Update it with: pi update");
  }
  await checkLoaded((await read(connection, "get_commands")).commands, options);
  const provider = asString(asObject(state.model)?.provider);
  return { ref: { id, cwd: options.cwd, memo: { file } }, provider };
}

/** Checks pi's `commands` to see that it loaded the agent's MCP servers and skills. */
export async function checkLoaded(commands: unknown, options: SessionOptions): Promise<void> {
  checkMcpSupport(commands, options);
  if (options.skills.length > 0) await checkSkills(commands, options.skills);
}

/** pi skips a skill that it cannot use, with at most a warning. */
async function checkSkills(commands: unknown, skills: readonly Skill[]): Promise<void> {
  const real = (path: string) => realpath(path).catch(() => path);
  const paths = asArray(commands).flatMap(
    (command) => asString(asObject(asObject(command)?.sourceInfo)?.path) ?? [],
  );
  const loaded = await Promise.all(paths.map(real));
  for (const { name, path } of skills) {
    const file = join(path, "SKILL.md");
    if (loaded.includes(await real(file))) continue;
    const reason =
      `pi did not load the skill "${name}". Give ${file} a \`description\` in its front matter, ` +
      "and a `name` that none of pi's other skills has.";
    throw new HarnessError({ reason, retryable: false });
  }
}

async function read(connection: Connection, command: string): Promise<JsonObject> {
  const response = await connection.command(command);
  if ("data" in response) return response.data;
  throw "failure" in response ? new HarnessError(response.failure) : new Error(response.refusal);
}
