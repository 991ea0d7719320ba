import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { asObject, type Environment, HarnessError, type SessionOptions } from "@awf/harness";
import { exitFailure, lostChat } from "./failures.ts";

const CHAT_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/**
 * Creates the chat before its first prompt, so that its id is recorded even if that turn is cut
 * off.
 */
async function createChat(path: string, { spawn, signal }: SessionOptions): Promise<string> {
  const abandoned = { reason: "The start of cursor was abandoned.", retryable: true };
  if (signal.aborted) throw new HarnessError(abandoned);
  const child = spawn(path, ["create-chat"]);
  const abandon = () => void child.end();
  signal.addEventListener("abort", abandon);
  child.closeInput();
  try {
    for await (const line of child.lines) if (CHAT_ID.test(line.trim())) return line.trim();
    const exit = await child.exited;
    throw new HarnessError(signal.aborted ? abandoned : exitFailure(path, exit));
  } finally {
    signal.removeEventListener("abort", abandon);
    await child.end();
  }
}

/**
 * Whether a chat is where Cursor is known to keep them: `chats/<workspace>/<id>`. The layout is not
 * documented, so a chat's absence means something only if it was there before.
 */
export async function isOnDisk(id: string, env: Environment): Promise<boolean> {
  const { CURSOR_CONFIG_DIR, XDG_CONFIG_HOME, HOME } = env;
  const roots = [
    CURSOR_CONFIG_DIR && join(CURSOR_CONFIG_DIR, "chats"),
    XDG_CONFIG_HOME && join(XDG_CONFIG_HOME, "cursor", "chats"),
    HOME && join(HOME, ".cursor", "chats"),
  ];
  for (const root of roots) {
    if (!root) continue;
    const workspaces = await readdir(root).catch(() => []);
    if (workspaces.some((workspace) => existsSync(join(root, workspace, id)))) return true;
  }
  return false;
}

/**
 * Checks that the chat exists, because Cursor silently starts an empty one when it cannot resume.
 */
export async function findChat(
  path: string,
  options: SessionOptions,
): Promise<{ readonly id: string; readonly onDisk: boolean }> {
  const { resume, cwd, env } = options;
  if (!resume) return { id: await createChat(path, options), onDisk: false };
  if (resume.cwd !== cwd) {
    throw new HarnessError(lostChat(resume.id, `it belongs to the folder ${resume.cwd}`));
  }
  const wasOnDisk = asObject(resume.memo)?.onDisk === true;
  if (wasOnDisk && !(await isOnDisk(resume.id, env))) {
    throw new HarnessError(lostChat(resume.id, "it was deleted, or is in another home folder"));
  }
  return { id: resume.id, onDisk: wasOnDisk };
}

/**
 * Print mode cannot ask, so without `--force` it refuses every command, `wfa` included. No flag
 * allows a single folder in Cursor's sandbox, so at `workspace` the user's sandbox setting stays.
 */
export function chatFlags(id: string, { cwd, model, permissions }: SessionOptions): string[] {
  return [
    "--trust",
    "--force",
    `--workspace=${cwd}`,
    `--resume=${id}`,
    ...(model === undefined ? [] : [`--model=${model}`]),
    ...(permissions.level === "full" ? ["--sandbox=disabled", "--approve-mcps"] : []),
  ];
}
