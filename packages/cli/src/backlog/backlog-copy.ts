import { createHash } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { KEPT_WORKFLOWS } from "@awf/client/internal/next-steps";
import { AwfError, messageOf } from "@awf/core";
import { replaceFile } from "@awf/files/internal";

/** The path is relative to the built bundle, whose files are all in `dist`. */
export const TEMPLATES: string = fileURLToPath(new URL("../templates", import.meta.url));

/**
 * Copies the backlog template into awf's home, under a name that holds its hash, and returns the
 * copy's path. A run uses the copy, so its code survives when awf is upgraded, moved or
 * uninstalled.
 */
export function saveBacklogCopy(home: string): string {
  const source = readFileSync(join(TEMPLATES, "backlog.ts"));
  const hash = createHash("sha256").update(source).digest("hex").slice(0, 12);
  const file = join(home, KEPT_WORKFLOWS, `backlog-${hash}.ts`);
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    if (!holds(file, source)) replaceFile(file, source);
  } catch (error) {
    const next = "Set AWF_HOME to a folder that you can write.";
    throw new AwfError("unwritable", `${file} was not written: ${messageOf(error)}. ${next}`);
  }
  return file;
}

function holds(file: string, source: Buffer): boolean {
  try {
    return readFileSync(file).equals(source);
  } catch {
    return false;
  }
}
