import { randomUUID } from "node:crypto";
import {
  HarnessError,
  isHarnessError,
  type Session,
  type SessionOptions,
  type SessionRef,
} from "@awf/harness";
import { Archive } from "./archive.ts";
import { connect } from "./connection.ts";
import { readMemo } from "./memo.ts";
import { ClaudeSession, openSession } from "./session.ts";

const NOTE =
  "<system-reminder>This conversation is now a copy. The original goes on separately.</system-reminder>";

export async function forkSession(
  path: string,
  from: SessionRef,
  options: SessionOptions,
): Promise<Session> {
  const id = randomUUID();
  const { totals } = readMemo(from.memo);
  await new Archive(options).restore(from);
  try {
    const connection = await connect(path, { kind: "fork", id, from: from.id }, options);
    return await saved(new ClaudeSession(connection, { id, totals }, options), options.signal);
  } catch (error) {
    // A session with no prompt yet is not on claude's disk, so its fork is just a new session.
    const missing = isHarnessError(error) && error.failure.sessionLost;
    if (missing && totals === undefined) return openSession(path, options);
    throw error;
  }
}

/**
 * Sends a note to make claude save the fork now. Otherwise claude copies the original only with the
 * first prompt, when the original may have changed.
 */
async function saved(session: ClaudeSession, signal: AbortSignal): Promise<Session> {
  for await (const event of session.note(NOTE, signal)) {
    if (event.kind !== "ending" || event.ending.kind === "completed") continue;
    await session.release();
    const { ending } = event;
    if (ending.kind === "blocked")
      throw new HarnessError({ reason: ending.reason, retryable: false });
    const abandoned = { reason: "The fork of claude's session was abandoned.", retryable: true };
    throw new HarnessError(ending.kind === "failed" ? ending : abandoned);
  }
  return session;
}
