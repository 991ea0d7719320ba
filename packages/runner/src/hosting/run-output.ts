import type { Ending, Item, Launch, Usage } from "@awf/core";

/**
 * How a run ended. Test `outcome` first: a completed run has `value`, and any other has `reason`.
 * `awf run --json` prints the same object, and `output.json` holds it.
 */
export type RunOutput = Ending & {
  /** The version of this format. */
  readonly v: 1;
  /** The run's name, `{workflow}/{id}`. */
  readonly ref: string;
  /** The number of the run's latest attempt, from 1. */
  readonly attempt: number;
  /** The tokens and cost of the whole run. */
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
