import type { NotifyItem } from "@awf/workflow";
import { escapeMarkup } from "../markup.ts";
import { runProgram } from "./run-program.ts";
import { clipped, wordingOf } from "./wording.ts";

const BODY_LENGTH = 500;
/** The text is passed in `argv`, so none of it is read as AppleScript. */
const APPLESCRIPT = [
  "on run argv",
  "display notification (item 2 of argv) with title (item 1 of argv)",
  "end run",
];

export function showOnDesktop(item: NotifyItem, signal: AbortSignal): Promise<void> {
  const { title, words } = wordingOf(item);
  const body = clipped(words, BODY_LENGTH);
  if (process.platform === "darwin") {
    const script = APPLESCRIPT.flatMap((line) => ["-e", line]);
    return runProgram(["osascript", ...script, "--", title, body], { signal });
  }
  // notify-send reads backslash escapes. Outside a desktop session, it needs XDG_RUNTIME_DIR to
  // find the bus.
  const literal = escapeMarkup(body).replaceAll("\\", "\\\\");
  const env = { XDG_RUNTIME_DIR: `/run/user/${process.getuid?.()}`, ...process.env };
  return runProgram(["notify-send", "--app-name=awf", "--", title, literal], { env, signal });
}
