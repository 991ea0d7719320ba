import { join } from "node:path";
import { type EntryOf, formatDuration } from "@awf/core";
import { type CommandPurpose, commandHeadline, commandText } from "@awf/core/internal";
import { headline } from "./quoting.ts";

const NOUNS: Record<CommandPurpose, string> = { exec: "command", setup: "setup", check: "check" };

/** How a command reads in the log. `folder` is the run's, where that is known. */
export function commandLines(
  entry: EntryOf<"command-started" | "command-ended">,
  folder: string | undefined,
): string[] {
  const noun = NOUNS[entry.purpose];
  const output = outputLines(entry.output, folder);
  if (entry.type === "command-started") {
    const { cwd, worktree, sandboxOf, command } = entry;
    const place = worktree === undefined ? cwd : `worktree ${worktree}`;
    const sandbox = sandboxOf === undefined ? "" : `, in the sandbox of ${sandboxOf}`;
    const where = `${place === "." ? "" : ` in ${place}`}${sandbox}`;
    return [...headline(`▶ ${noun} starts${where}: ${commandText(command)}`), ...output];
  }

  const { exitCode, reason, ms, unsaved } = entry;
  const command = commandHeadline(entry.command);
  const warning = unsaved ? headline(`! not all of its output could be saved: ${unsaved}`) : [];
  if (exitCode === 0)
    return [`✓ ${noun} finished in ${formatDuration(ms)}: ${command}`, ...warning];
  const lines =
    exitCode === null
      ? headline(`✗ ${noun} ${reason} (${command})`)
      : [`✗ ${noun} exited with ${exitCode} after ${formatDuration(ms)}: ${command}`];
  return [...lines, ...output, ...warning];
}

function outputLines(file: string | undefined, folder: string | undefined): string[] {
  if (file === undefined) return [];
  const path = folder === undefined ? `${file}, in the run's folder` : join(folder, file);
  return headline(`  output: ${path}`);
}
