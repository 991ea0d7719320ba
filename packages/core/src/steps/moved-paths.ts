import type { Launch } from "../entries.ts";
import { containsPath } from "../values/paths.ts";
import type { Step } from "./step.ts";

export type Place = Pick<Launch, "cwd" | "remote">;

/** The fields of a step that may hold a path: its results, and what a replay must match. */
const TEXTS =
  "value error outcome toolCalls winner fingerprint formerly text items key progress".split(" ");

/**
 * Replaces the run's old folder with its new one in the recorded steps. Otherwise a path that a
 * stage returned would send an agent to the old folder, and a prompt made from `wf.cwd` would count
 * as changed.
 */
export function followMove(steps: Iterable<Step>, before: Place, after: Place): void {
  const [from, to] = [before.cwd, after.cwd];
  // `--cwd` with a parent or a subfolder is not a move, and the old paths are still valid.
  const isNested = containsPath(from, to) || containsPath(to, from);
  if (isNested || before.remote || after.remote) return;

  const whole = mentionsOf(from);
  const moved = (text: string): string => text.replace(whole, () => to);
  for (const step of steps) {
    const fields = Object.entries(step).filter(([field]) => TEXTS.includes(field));
    for (const [field, value] of fields) Object.assign(step, { [field]: mapTexts(value, moved) });
  }
}

/**
 * Matches `folder` in a text. For /old, it skips /old-2, /old.bak and /other/old, but matches /old
 * at the end of a sentence.
 */
export function mentionsOf(folder: string): RegExp {
  const escaped = folder.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const name = String.raw`[\p{L}\p{N}_-]`;
  return new RegExp(`(?<!${name}|\\.)${escaped}(?!\\.?${name})`, "gu");
}

function mapTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === "string") return change(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [change(key), mapTexts(item, change)]),
  );
}
