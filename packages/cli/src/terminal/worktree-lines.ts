import type { EntryOf } from "@awf/core";
import { headline } from "./message-lines.ts";

export function worktreeLines({ key, branch, path }: EntryOf<"worktree-made">): string[] {
  return headline(`· worktree ${key} is on ${branch}, in ${path}`);
}
