import type { Step } from "./journal.ts";

/**
 * Marks what a continue tries again, after a run has ended badly: each failure that is the last
 * word of a branch that did not finish. One that the code got past is replayed like any other step.
 */
export function markForRetry(steps: ReadonlyMap<string, Step>): void {
  const answers = [...steps].filter(
    ([, { judgement, failed, end }]) => judgement && !failed && end !== undefined,
  );
  for (const [id, step] of steps) {
    if (/(^|\/)deadline#\d+$/.test(id)) {
      // A time limit starts anew too, unless the code went on after it had passed.
      step.retry = !answers.some(([, { startedAt }]) => startedAt >= Number(step.value));
    } else if (step.failed && !inFinishedItem(steps, id, step)) {
      const branch = id.slice(0, id.lastIndexOf("/") + 1);
      step.retry = !answers.some(
        ([other, { start }]) => other.startsWith(branch) && start > (step.end ?? 0),
      );
    }
  }
}

function inFinishedItem(steps: ReadonlyMap<string, Step>, id: string, { start }: Step): boolean {
  return [...id.matchAll(/\]\//g)].some(({ index }) => {
    const item = steps.get(id.slice(0, index + 2));
    return item?.value === true && item.start > start;
  });
}
