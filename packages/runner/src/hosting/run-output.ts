import type { Ending, Item, Launch, Usage } from "@awf/core";

/** What `awf run --json` prints, and `output.json` holds. */
export type RunOutput = Ending & {
  readonly v: 1;
  readonly ref: string;
  readonly attempt: number;
  readonly usage: Usage;
  /** Present if scripts played the agents. */
  readonly rehearsal?: true;
  /** The keys of the `wf.parallel` items that failed, if any did. */
  readonly failedItems?: readonly string[];
};

interface Ended {
  readonly ref: string;
  readonly attempt: number;
  readonly ending: Ending;
  readonly usage: Usage;
  readonly items: readonly Item[];
}

export function runOutput(
  { ref, attempt, ending, usage, items }: Ended,
  { rehearse }: Pick<Launch, "rehearse">,
): RunOutput {
  const failedItems = items.filter(({ status }) => status === "failed").map(({ key }) => key);
  return {
    ...{ v: 1, ref, attempt, ...ending, usage },
    ...(rehearse !== undefined && { rehearsal: true }),
    ...(failedItems.length > 0 && { failedItems }),
  };
}
