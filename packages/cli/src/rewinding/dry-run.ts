import type { LaterAttempt } from "@awf/core";
import type { RewindPreview } from "@awf/engine/internal";
import { type Previewed, previewAttempt } from "@awf/runner/internal";
import { stderr, stdout } from "../terminal/output.ts";
import { rewindPreviewLines } from "../terminal/rewind-lines.ts";
import { withComparingNotice } from "./comparing.ts";

/** The preview of a wake, which rewinds nothing. */
const NOTHING = { items: [], steps: [], reopened: [], toConfirm: [], changes: [], partial: false };

/** `--dry-run`: lists the recorded steps that the attempt would stop counting. */
export async function dryRun(run: Previewed, asked: LaterAttempt, json: boolean): Promise<number> {
  const preview =
    asked.how === "wake" ? NOTHING : await withComparingNotice(run.ref, previewAttempt(run, asked));
  showDryRun(run.ref, preview, json);
  return 0;
}

export function showDryRun(ref: string, preview: RewindPreview, json: boolean): void {
  if (json) {
    stdout.json([{ v: 1, ref, dryRun: true, ...preview }]);
  } else {
    stdout.lines(rewindPreviewLines(ref, preview));
    stderr.lines(["This was a dry run: nothing has changed."]);
  }
}
