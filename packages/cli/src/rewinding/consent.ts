import { AwfError, isAwfError } from "@awf/core";
import type { ListedStep } from "@awf/engine/internal";
import { adoptCode, type Continuing, type Previewed, previewAttempt } from "@awf/runner/internal";
import { askYesOrNo } from "../terminal/ask.ts";
import { stderr } from "../terminal/output.ts";
import { headline } from "../terminal/quoting.ts";
import { changeLines, descriptionsOf, labelled, upgradeLines } from "../terminal/rewind-lines.ts";
import { withComparingNotice } from "./comparing.ts";

const REPEATS = "This retry would repeat finished steps outside the failed items.";

/**
 * If changed code would repeat finished work, asks whether to keep that work, and upgrades the run
 * if so. Gives the attempt to start. Throws if the operator wants neither.
 */
export async function offerToKeep(run: Previewed, asked: Continuing): Promise<Continuing> {
  const { changes } = await withComparingNotice(run.ref, previewAttempt(run, asked));
  const changed = new Map(changes.flatMap(({ steps }) => steps).map((step) => [step.id, step]));
  const redoing = changed.size === 0 ? asked : { ...asked, changed: [...changed.keys()] };
  const repeated = [...changed.values()].filter(({ finished }) => finished);
  if (repeated.length === 0) return redoing;
  stderr.lines([...changeLines(changes), ...wouldRepeat(repeated)]);

  const refusal = await withComparingNotice(run.ref, adoptCode(run, true)).then(
    () => undefined,
    (error) => (isAwfError(error, "changed") ? error : Promise.reject(error)),
  );
  if (refusal) {
    stderr.lines(headline(`! These finished steps cannot be kept: ${refusal.message}`));
    await confirmRepeats();
    return redoing;
  }
  const keeps = await askYesOrNo("Keep these finished steps instead of repeating them?", true);
  if (keeps === undefined) throw declined();
  if (!keeps) return redoing;
  const upgrade = await withComparingNotice(run.ref, adoptCode(run, false));
  stderr.lines([`✓ ${run.ref} upgraded`, ...upgradeLines(upgrade)]);
  return asked;
}

/** Throws unless the operator agrees to the finished steps that a retry repeats outside its items. */
export async function confirmRetry(steps: readonly ListedStep[], mayAsk: boolean): Promise<void> {
  if (steps.length === 0) return;
  if (!mayAsk) {
    const advice = "Nothing has changed. To repeat them, add --yes.";
    throw new AwfError("unconfirmed", [REPEATS, ...wouldRepeat(steps), advice].join("\n"));
  }
  stderr.lines([`! ${REPEATS}`, ...wouldRepeat(steps)]);
  await confirmRepeats();
}

function wouldRepeat(steps: readonly ListedStep[]): string[] {
  return labelled("would repeat", descriptionsOf(steps));
}

/** Throws unless the operator agrees to repeat the steps that were just listed. */
async function confirmRepeats(): Promise<void> {
  if (!(await askYesOrNo("Repeat these finished steps?", false))) throw declined();
}

function declined(): AwfError {
  return new AwfError("unconfirmed", "No attempt was started.");
}
