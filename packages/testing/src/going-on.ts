import {
  type AskedAttempt,
  type LaterAttempt,
  type RunRecord,
  type RunState,
  statusOf,
} from "@awf/core";
import { holdOf } from "@awf/core/internal";
import {
  checkOptions,
  planAttempt,
  previewRewind,
  previewUpgrade,
  upgradeRun,
} from "@awf/engine/internal";
import type { Previewer } from "./preview.ts";
import type { RewoundStep } from "./rewound.ts";
import type { RetryOptions, TestOptions } from "./test-options.ts";

type Options = TestOptions<unknown>;

const WAYS = ["redo", "fromStage", "wake", "upgrade", "retry"] as const;

/** Throws unless the options name one way to go on with `earlier`, or none. */
export function checkGoingOn(options: Options): void {
  const { earlier, retry, dryRun } = options;
  const isGiven = (name: keyof Options): boolean =>
    options[name] !== undefined && options[name] !== false;
  const [way, other] = WAYS.filter(isGiven);
  if (other) throw new Error(`Give \`${way}\` or \`${other}\`, not both.`);
  if (earlier === undefined && (way || dryRun))
    throw new Error(`\`${way ?? "dryRun"}\` needs \`earlier\`: the run to go on with.`);
  if (options.clean && (way === undefined || way === "wake" || way === "upgrade"))
    throw new Error("`clean` goes with `redo`, `fromStage` or `retry`.");
  if (retry && retry !== true) {
    checkOptions("`retry`", retry, ["items", "message", "yes"]);
    const { items = [], message } = retry;
    if (!Array.isArray(items) || items.some((key) => typeof key !== "string"))
      throw new Error('`retry.items` must be a list of keys, such as ["api"] or ["0"].');
    if (message !== undefined && (typeof message !== "string" || message.trim() === ""))
      throw new Error("`retry.message` must be a text that is not blank.");
  }
  const change = dryRun && (["wake", "event", "events", "files"] as const).find(isGiven);
  if (change) throw new Error(`A \`dryRun\` changes nothing, so leave out \`${change}\`.`);
}

/** Throws if `wake` is asked of a run that nothing would wake. */
export function checkWakes({ wake }: Options, state: RunState): void {
  const status = statusOf(state);
  if (!wake || status === "parked") return;
  throw new Error(
    `\`wake\` needs a parked run, but this one ended ${status}. Leave \`wake\` out to go on as --continue would.`,
  );
}

/** Prepares an `earlier` run for its next attempt, and says how that attempt starts. */
export async function goOn(
  options: Options,
  record: RunRecord,
  preview: Previewer,
): Promise<LaterAttempt | "when-due"> {
  if (options.upgrade) {
    await preview(upgradeRun);
    await record.catchUp();
    const status = statusOf(record.state);
    return status === "parked" || status === "completed" ? "when-due" : { how: "continue" };
  }
  if (options.wake) {
    // This test's workflow may be the fixed one, which a real tick would try at once.
    if (holdOf(record.state))
      await record.submit({ type: "files-changed", of: record.state.attempt });
    return "when-due";
  }
  const { asked, toConfirm } = await requestOf(options, preview);
  const { retry } = options;
  if (toConfirm.length === 0 || (typeof retry === "object" && retry.yes)) return asked;
  const list = toConfirm.map(({ description }) => `\n  ${description}`).join("");
  throw new Error(
    `The retry would repeat these finished steps:${list}\nTo allow that, give \`retry: { yes: true }\`.`,
  );
}

/** The steps that `options` would rewind. Changes nothing. */
export async function dryRun(
  options: Options,
  preview: Previewer,
): Promise<readonly RewoundStep[]> {
  if (options.upgrade) return (await preview(previewUpgrade)).dropped;
  const { asked } = await requestOf(options, preview);
  return (await preview((run) => previewRewind(run, asked))).steps;
}

/** The attempt that `options` ask for. A retry with no failed item is a `--continue`. */
async function requestOf(
  options: Options,
  preview: Previewer,
): Promise<{ asked: AskedAttempt; toConfirm: readonly RewoundStep[] }> {
  const { redo, fromStage, retry } = options;
  const clean = options.clean || undefined;
  if (redo) return { asked: { how: "redo", clean }, toConfirm: [] };
  if (!retry) return { asked: { how: "continue", fromStage, clean }, toConfirm: [] };
  const { items, message }: RetryOptions = retry === true ? {} : retry;
  const asked = { how: "retry", items, message, clean } as const;
  const planned = await preview((run) => planAttempt(run, asked));
  if (planned.items.length > 0) return { asked, toConfirm: planned.toConfirm };
  if (message === undefined) return { asked: { how: "continue", clean }, toConfirm: [] };
  throw new Error(
    "`retry.message` goes to the items that are retried, and no item has failed. Name one in `retry.items`, or leave the message out.",
  );
}
