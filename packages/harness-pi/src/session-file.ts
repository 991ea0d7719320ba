import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import {
  asObject,
  asString,
  HarnessError,
  parseJsonLine,
  type SessionOptions,
  type SessionRef,
} from "@awf/harness";

const HEADER_BYTES = 16_384;

/** The arguments that choose pi's session: a copy of `original`, the one to resume, or a new one. */
export async function sessionArguments(
  { resume, cwd, scratch }: SessionOptions,
  original: SessionRef | undefined,
): Promise<string[]> {
  if (original) return ["--fork", await savedFile(original)];
  // pi would resume in the session's old folder. A copy carries the conversation to the new one.
  if (resume) return [resume.cwd === cwd ? "--session" : "--fork", await savedFile(resume)];
  // pi saves a new session only with its first message, but saves a fork at once. So fork an empty
  // session: a missing file then always means a lost session, and never an unused one.
  const empty = join(scratch, `empty-${randomUUID()}.jsonl`);
  const timestamp = new Date().toISOString();
  const header = { type: "session", version: 3, id: "empty", timestamp, cwd };
  await writeFile(empty, `${JSON.stringify(header)}\n`, { flag: "wx" });
  return ["--fork", empty];
}

/** Checks the file first, because pi silently starts afresh if it is missing or empty. */
async function savedFile({ id, memo }: SessionRef): Promise<string> {
  const file = asString(asObject(memo)?.file);
  if (file !== undefined && (await idIn(file)) === id) return file;
  const reason = `pi no longer has the session ${id}${file ? `, which was in ${file}` : ""}.`;
  throw new HarnessError({ reason, retryable: false, sessionLost: true });
}

async function idIn(file: string): Promise<unknown> {
  try {
    // In a pane the agent can influence the file's name, and reading a FIFO would block for ever.
    if (!(await stat(file)).isFile()) return undefined;
    const start = await text(createReadStream(file, { end: HEADER_BYTES }));
    return parseJsonLine(start.split("\n", 1).join())?.id;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}
