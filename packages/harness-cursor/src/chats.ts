import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { type Environment, HarnessError, type SessionOptions } from "@awf/harness";
import { exitFailure } from "./failures.ts";

const CHAT_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/**
 * Creates the chat before its first prompt, so that its id is recorded even if that turn is cut
 * off.
 */
export async function createChat(path: string, { spawn, signal }: SessionOptions): Promise<string> {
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
