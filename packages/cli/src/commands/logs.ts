import { describeRun, entries } from "@awf/client";
import { AwfError, apply, type Entry, initialState } from "@awf/core";
import { localTime } from "../terminal/local-time.ts";
import { stdout } from "../terminal/output.ts";
import { progressLines } from "../terminal/progress-lines.ts";
import { type PlaceOptions, placeFlags } from "./place.ts";

interface LogsOptions extends PlaceOptions {
  readonly run: string;
  readonly follow?: boolean;
  readonly agent?: string;
  readonly json?: boolean;
}

export async function logs({ follow, agent, json, ...options }: LogsOptions): Promise<number> {
  const { ref, outcome, agents } = await describeRun(options);
  const keys = agents.map(({ key }) => key);
  const mayOpenLater = follow && outcome === "running";
  if (agent !== undefined && !keys.includes(agent) && !mayOpenLater) {
    const known = keys.join(", ") || "none";
    throw new AwfError("unknown-agent", `${ref} has no agent "${agent}". Its agents: ${known}.`);
  }

  const place = placeFlags(options);
  let state = initialState(ref);
  let minute = "";
  function print(batch: readonly Entry[]): void {
    state = batch.reduce(apply, state);
    const shown = batch.filter((entry) => agent === undefined || concerns(entry, agent));
    if (json) stdout.json(shown.map((entry) => ({ v: 1, ref, ...entry })));
    else stdout.lines(shown.flatMap(datedLines));
  }
  function datedLines(entry: Entry): string[] {
    const lines = progressLines(entry, { state, place });
    if (lines.length === 0 || localTime(entry.at) === minute) return lines;
    minute = localTime(entry.at);
    return [`[${minute}]`, ...lines];
  }

  // The past is printed as one batch, so a question that has ended is not offered for answering.
  const past: Entry[] = [];
  for await (const entry of entries({ ...options, run: ref })) past.push(entry);
  print(past);
  if (!follow || state.ending) return 0;

  const reading = new AbortController();
  void stdout.closed.then(() => reading.abort());
  let position = 0;
  for await (const entry of entries({ ...options, run: ref, follow, signal: reading.signal })) {
    if (++position > past.length) print([entry]);
  }
  return 0;
}

function concerns(entry: Entry, agent: string): boolean {
  if ("agent" in entry) return entry.agent === agent;
  const ends = "grant" in entry ? entry.grant : entry;
  return "from" in ends && (ends.from === agent || ("to" in ends && ends.to === agent));
}
