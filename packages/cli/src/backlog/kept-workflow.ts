import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { KEPT_WORKFLOWS } from "@awf/client/internal/next-steps";
import { AwfError, messageOf } from "@awf/core";

/** Relative to the bundle, which is flat. */
export const TEMPLATES: string = fileURLToPath(new URL("../templates", import.meta.url));

/**
 * Copies the backlog template into awf's home, under a name that follows from its text, and gives
 * that path. A run that names the copy keeps its code when awf is upgraded, moved or uninstalled.
 */
export function keepBacklog(home: string): string {
  const source = readFileSync(join(TEMPLATES, "backlog.ts"));
  const hash = createHash("sha256").update(source).digest("hex").slice(0, 12);
  const file = join(home, KEPT_WORKFLOWS, `backlog-${hash}.ts`);
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    if (!holds(file, source)) {
      writeFileSync(`${file}.${process.pid}`, source);
      renameSync(`${file}.${process.pid}`, file);
    }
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
