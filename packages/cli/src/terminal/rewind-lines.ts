import { counted } from "@awf/client/internal/figures";
import type { Rewind } from "@awf/core";
import { parseStepId } from "@awf/core/internal";
import type { ListedStep, RewindPreview, UpgradePreview } from "@awf/engine/internal";
import { headline } from "./quoting.ts";
import { wouldRestoreLines } from "./restore-lines.ts";

/**
 * Kinds of step that cost nothing to run again, so a preview counts them and does not list them.
 */
const BOOKKEEPING = ["log", "usage", "read", "now", "arm", "deadline", "allow", "parallel"];

const UNSURE =
  "  If you only reworded the prompt, there is nothing to do. This is the agent's last recorded turn, so awf cannot tell a rewording from a turn added in front. If you added one, put the code back and upgrade before the run goes on: the added turn would get the recorded answer.";
const DROPPED = "! If the code reaches a dropped step later on, that step runs again.";

const PARTIAL =
  "! The result of an added step is not known yet, so this list may lack what comes after it.";

/** One edit may change the prompt of every item. */
const MOST_CHANGES = 3;

export function changeLines(changes: RewindPreview["changes"]): string[] {
  const more = changes.length - MOST_CHANGES;
  return [
    ...changes.slice(0, MOST_CHANGES).flatMap(({ why }) => headline(`! ${why}`)),
    ...(more > 0 ? [`! The code has changed in ${counted(more, "more place")}.`] : []),
  ];
}

export function labelled(label: string, descriptions: readonly string[]): string[] {
  return descriptions.flatMap((description) => headline(`  ${label}: ${description}`));
}

export function descriptionsOf(steps: readonly ListedStep[]): string[] {
  return steps.map(({ description }) => description);
}

/** A `rewound` entry, with each finished step that the run now does again. */
export function rewoundLines(rewind: Rewind): string[] {
  const { cause, why, steps, finished = [] } = rewind;
  if (rewind.declined !== undefined) return headline(`! ${rewind.declined}`);
  if (cause === "upgrade") return labelled("dropped", finished);
  // This rewind only lets the code skip some recorded steps. Nothing repeats, so nothing is
  // printed.
  if (cause === "continue" && steps.length === 0 && !rewind.reopened?.length) return [];
  const { kind, name, branch } = parseStepId(steps[0] ?? "");
  const start = kind === "stage" && branch === "" ? `stage:${name}` : "the start";
  const heading = {
    continue:
      finished.length > 0 ? "! some finished steps are done again" : "· what failed is tried again",
    retry: "· the retried items start again, and so does the code after them",
    overruled: "· the work goes back to the overruled question",
    redo: `! everything runs anew from ${start}: --redo`,
    "from-stage": `! everything runs anew from ${start}: --from-stage`,
    changed: `! the run goes on anew from a change in the code. ${why}`,
  }[cause];
  return [...headline(heading), ...labelled("repeats", finished)];
}

/** What `--dry-run` prints for an attempt. */
export function rewindPreviewLines(ref: string, preview: RewindPreview): string[] {
  const { items, steps, reopened, toConfirm, changes, partial } = preview;
  const listed = steps.filter(({ kind }) => !BOOKKEEPING.includes(kind));
  const folded = steps.length - listed.length;
  const confirmed = new Set(toConfirm.map(({ id }) => id));
  const remark = ({ id, finished }: ListedStep) =>
    confirmed.has(id) ? " (finished; repeats only if you confirm)" : finished ? " (finished)" : "";
  return [
    ...(items.length > 0 ? [`${ref} would retry these items:`] : []),
    ...items.flatMap((key) => headline(`    ${key}`)),
    ...changeLines(changes),
    steps.length === 0
      ? `Every recorded step of ${ref} would still count.`
      : `These recorded steps of ${ref} would stop counting:`,
    ...listed.flatMap((step) => headline(`    ${step.description}${remark(step)}`)),
    ...(folded > 0 ? [`    ${folded} for bookkeeping, such as log lines`] : []),
    ...(reopened.length > 0
      ? ["These would be entered again, with what still counts reused:"]
      : []),
    ...reopened.flatMap(({ description }) => headline(`    ${description}`)),
    ...(preview.undoes ?? []).flatMap(({ id, agent, assume, end }) =>
      headline(
        `${agent}'s assumption ${id} would be ${end?.kind === "overruled" ? "undone, as it is overruled" : "withdrawn"}: ${assume}`,
      ),
    ),
    ...wouldRestoreLines(preview.restores),
    ...(partial ? [PARTIAL] : []),
  ];
}

/** What an upgrade does to each step that differs. */
export function upgradeLines(upgrade: UpgradePreview): string[] {
  const lines = (["reworded", "moved", "dropped", "added"] as const).flatMap((change) =>
    labelled(change, descriptionsOf(upgrade[change])),
  );
  if (lines.length === 0) return ["  No recorded step differs from the code."];
  return [
    ...lines,
    ...(upgrade.unsure ? [...labelled("unsure", descriptionsOf(upgrade.unsure)), UNSURE] : []),
    ...(upgrade.dropped.length > 0 ? [DROPPED] : []),
    ...(upgrade.partial ? [PARTIAL] : []),
  ];
}
