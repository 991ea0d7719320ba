import { join } from "node:path";
import type { StepIndex } from "@awf/core/internal";
import type { DiffChoice } from "../diffs/choose.ts";
import type { RecordHandle } from "../record/record.ts";
import type { RunOptions } from "../record/run-lookup.ts";
import { refusal } from "../refusal-error.ts";
import { fold } from "../runs/fold-run.ts";
import { type Activity, activityReader } from "./activity-log.ts";
import { type RecordedTurn, type TurnDetails, type TurnSummary, turnsOf } from "./turn-history.ts";

/** The options of `describeTurn`. */
export interface TurnOptions extends RunOptions {
  /** The agent's full key in the run. */
  readonly agent: string;
  /** The turn's number among all of that agent's turns in the run, from 1. */
  readonly turn: number;
}

/** All that awf knows of one turn. */
export interface TurnDescription extends TurnSummary, TurnDetails {
  /** The run's name, `{workflow}/{id}`. */
  readonly ref: string;
  /**
   * What the agent said, thought and ran, in order. Empty except on the machine that ran the turn.
   */
  readonly words: readonly Omit<Activity, "turn">[];
  /** The options to pass to `diff` for this turn's changes, if the agent worked in a worktree. */
  readonly diff?: Required<Pick<DiffChoice, "of" | "turn">>;
}

export async function readTurn(
  record: RecordHandle,
  { run, agent, turn }: TurnOptions,
): Promise<TurnDescription> {
  const { state, steps, entries } = await fold(record, run);
  const { ref, agents } = state;
  if (!agents.has(agent)) {
    const known = [...agents.keys()].join(", ") || "none";
    throw refusal("unknown-agent", `${ref} has no agent "${agent}". Its agents: ${known}.`);
  }
  const own = turnsOf(entries, steps).filter(({ summary }) => summary.agent === agent);
  const found = own.find(({ summary }) => summary.turn === turn);
  if (!found) {
    const known = own.length === 0 ? "It has had none" : `Its turns count from 1 to ${own.length}`;
    throw refusal("usage", `${agent} has no turn ${turn} in ${ref}. ${known}.`);
  }
  const { runRoot } = record;
  const read = runRoot && activityReader(join(runRoot, ref), agent, isOf(found.summary));
  const words = read ? (await read()).map(({ kind, text, at }) => ({ kind, text, at })) : [];
  return { ref, ...found.summary, ...found.details, words, diff: diffChoiceOf(found, steps) };
}

/** Compares times as well as numbers, since a deleted record may have left its log files behind. */
function isOf({ turn, startedAt, endedAt = Infinity }: TurnSummary): (said: Activity) => boolean {
  return (said) =>
    said.at >= startedAt && (said.turn === undefined ? said.at <= endedAt : said.turn === turn);
}

function diffChoiceOf({ id, worktree }: RecordedTurn, steps: StepIndex): TurnDescription["diff"] {
  if (worktree === undefined) return undefined;
  const turns = steps.worktreeHistory.usesOf(worktree).filter(({ kind }) => kind === "turn");
  const index = turns.findIndex(({ turn }) => turn === id);
  return index < 0 ? undefined : { of: worktree, turn: index + 1 };
}
