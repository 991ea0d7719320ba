import { join } from "node:path";
import { entries } from "@awf/client";
import { isDue, locate } from "@awf/client/coordinator";
import { type Activity, activityReader } from "@awf/client/internal";
import { ACTIVITY_VERBS } from "@awf/client/internal/wording";
import { AwfError, apply, type Entry, initialState } from "@awf/core";
import { itemsOf, StepIndex } from "@awf/core/internal";
import { type PlaceOptions, placeFlags } from "../place/flags.ts";
import { failedItemLines, retryLines } from "../terminal/item-lines.ts";
import { localTime } from "../terminal/local-time.ts";
import { stdout } from "../terminal/output.ts";
import { progressLines } from "../terminal/progress-lines.ts";
import { quoted } from "../terminal/quoting.ts";

const ACTIVITY_POLL_MS = 250;

type Logged = Entry | (Activity & { readonly type: "activity" });

interface LogsOptions extends PlaceOptions {
  readonly run: string;
  readonly follow?: boolean;
  readonly agent?: string;
  readonly json?: boolean;
}

export async function logs({ follow, agent, json, ...options }: LogsOptions): Promise<number> {
  const { runRoot, state: found } = await locate(options);
  const { ref } = found;
  const keys = [...found.agents.keys()];
  const mayOpenLater = follow && (!found.ending || (found.start?.launch.remote && isDue(found)));
  if (agent !== undefined && !keys.includes(agent) && !mayOpenLater) {
    const known = keys.join(", ") || "none";
    throw new AwfError("unknown-agent", `${ref} has no agent "${agent}". Its agents: ${known}.`);
  }

  const place = placeFlags(options);
  let state = initialState(ref);
  const summarises = !json && agent === undefined;
  const steps = new StepIndex();
  let minute = "";
  const folder = join(runRoot, ref);
  const newActivity = agent === undefined ? async () => [] : activityReader(folder, agent);

  async function print(batch: readonly Entry[]): Promise<void> {
    const activity = await newActivity();
    state = batch.reduce(apply, state);
    if (summarises) for (const entry of batch) steps.add(entry);
    const own = batch.filter((entry) => agent === undefined || concerns(entry, agent));
    const shown: Logged[] = [
      ...own,
      ...activity.map((said) => ({ type: "activity" as const, agent, ...said })),
    ];
    if (activity.length > 0) shown.sort((a, b) => a.at - b.at);
    if (json) stdout.json(shown.map((entry) => ({ v: 1, ref, ...entry })));
    else stdout.lines(shown.flatMap(datedLines));
    if (summarises && batch.length > 0) stdout.lines(failureLines());
  }
  /** Nobody watches a woken run end, so the log lists its failed items, as `awf run` would have. */
  function failureLines(): string[] {
    if (!state.ending || state.ending.outcome === "parked") return [];
    const items = itemsOf(steps, state);
    return [...failedItemLines(items), ...retryLines(state, items, place)];
  }
  function linesOf(entry: Logged): string[] {
    if (entry.type === "activity")
      return [`· ${agent} ${ACTIVITY_VERBS[entry.kind]}:`, ...quoted(entry.text)];
    const prompt =
      agent !== undefined && entry.type === "operation-started" ? entry.task?.prompt : undefined;
    return [
      ...progressLines(entry, { state, place, runRoot }),
      ...(prompt === undefined ? [] : quoted(prompt)),
    ];
  }
  function datedLines(entry: Logged): string[] {
    const lines = linesOf(entry);
    if (lines.length === 0 || localTime(entry.at) === minute) return lines;
    minute = localTime(entry.at);
    return [`[${minute}]`, ...lines];
  }

  // Print the history as one batch, so that no `awf reply` hint is shown for a question that has
  // ended.
  const past: Entry[] = [];
  for await (const entry of entries({ runRoot, run: ref })) past.push(entry);
  await print(past);
  if (!follow || (state.ending && !state.start?.launch.remote)) return 0;

  const reading = new AbortController();
  void stdout.closed.then(() => reading.abort());
  let printed = Promise.resolve();
  const printNext = (batch: readonly Entry[]): void => {
    printed = printed.then(() => print(batch));
    // Printing fails on an entry from a newer awf. The error is thrown below, once reading has
    // stopped.
    printed.catch(() => reading.abort());
  };
  const poll = setInterval(printNext, ACTIVITY_POLL_MS, []);
  let position = 0;
  try {
    for await (const entry of entries({ runRoot, run: ref, follow, signal: reading.signal })) {
      if (++position > past.length) printNext([entry]);
    }
  } finally {
    clearInterval(poll);
  }
  await printed;
  return 0;
}

function concerns(entry: Entry, agent: string): boolean {
  if ("agent" in entry) return entry.agent === agent;
  const ends = "grant" in entry ? entry.grant : entry;
  return "from" in ends && (ends.from === agent || ("to" in ends && ends.to === agent));
}
