import type { LaterAttempt } from "@awf/core";
import { type Previewed, previewAttempt } from "@awf/runner/internal";
import { stderr, stdout } from "../terminal/output.ts";
import { rewindPreviewLines } from "../terminal/rewind-lines.ts";
import { comparing } from "./comparing.ts";

/** What a wake rewinds. */
const NOTHING = { items: [], steps: [], reopened: [], toConfirm: [], changes: [], partial: false };

/** `--dry-run`: lists the recorded steps that the attempt would stop counting. */
export async function dryRun(run: Previewed, asked: LaterAttempt, json: boolean): Promise<number> {
  const preview =
    asked.how === "wake" ? NOTHING : await comparing(run.ref, previewAttempt(run, asked));
  if (json) {
    stdout.json([{ v: 1, ref: run.ref, dryRun: true, ...preview }]);
  } else {
    stdout.lines(rewindPreviewLines(run.ref, preview));
    stderr.lines(["This was a dry run: nothing has changed."]);
  }
  return 0;
}
