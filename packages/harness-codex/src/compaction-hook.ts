import { join } from "node:path";
import type { JsonObject } from "@awf/harness";
import { shellWords, writePrivateFile } from "@awf/harness/internal";

/**
 * Makes the model read a text after each compaction. This needs a hook: text steered into the turn
 * when a compaction is announced would miss the next request.
 */
export interface CompactionHook {
  /**
   * Pass these on the command line: codex lists only such hooks, and runs none that is not listed.
   */
  readonly settings: JsonObject;
  say(text: string | undefined): void;
}

export function compactionHook(scratch: string): CompactionHook {
  const file = join(scratch, "after-compaction.json");
  const command = `cat ${shellWords([file])}`;
  // With a limit, codex would move the middle of a long text to a file.
  const hook = { type: "command", command, additionalContextLimit: 0 };

  function say(text: string | undefined): void {
    const hookSpecificOutput = text && {
      hookEventName: "SessionStart",
      additionalContext: text.toWellFormed(),
    };
    writePrivateFile(file, hookSpecificOutput ? JSON.stringify({ hookSpecificOutput }) : "");
  }
  say(undefined);
  return { settings: { "hooks.SessionStart": [{ matcher: "compact", hooks: [hook] }] }, say };
}
