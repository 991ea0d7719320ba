import { describeRun, runs as listRuns, type RunDescription, type RunOptions } from "@awf/client";
import { withRecord } from "@awf/client/internal";
import { fold } from "@awf/client/internal/diffs";
import { nextSteps } from "@awf/client/internal/next-steps";
import { endedBadly, holdOf } from "@awf/core/internal";
import type { PlaceOptions } from "../place/flags.ts";
import { placeToList } from "../place/subfolder.ts";
import { thisShell } from "../place/this-shell.ts";
import { taskTable } from "../running/task-table.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { descriptionLines } from "../terminal/run-lines.ts";
import { listLines } from "../terminal/run-list-lines.ts";

const NEWEST = 100;

interface RunsOptions extends PlaceOptions {
  readonly run?: string;
  readonly all?: boolean;
  readonly json?: boolean;
}

export async function runs({ run, all, json, ...place }: RunsOptions): Promise<number> {
  if (run !== undefined) {
    const description = await describeWithDiffs({ run, ...place });
    if (json) stdout.json([{ v: 1, ...description }]);
    else {
      const { state, flags, goOn } = await stateAndNextSteps({ run, ...place });
      const table = await taskTable({ run, ...place }, flags, { base: process.cwd(), flags });
      stdout.lines(descriptionLines(description, state, table.lines, goOn, flags));
    }
    return 0;
  }
  const found = await listRuns({ ...placeToList(place), limit: all ? undefined : NEWEST + 1 });
  const listed = all ? found : found.slice(-NEWEST);
  const more = found.length > listed.length || undefined;
  if (more && !json) stderr.lines([`These are the newest ${NEWEST}. --all lists the rest too.`]);
  if (json) stdout.json([{ v: 1, runs: listed, more }]);
  else if (listed.length > 0) stdout.lines(listLines(listed));
  else stderr.lines(["No runs here yet. Start one with `awf run <file>`."]);
  return 0;
}

/** Asks git for diff sizes only if the run has assumptions, because that is slow. */
async function describeWithDiffs(options: RunOptions): Promise<RunDescription> {
  const description = await describeRun(options);
  return description.assumptions.length > 0
    ? describeRun({ ...options, diffs: true })
    : description;
}

/** `goOn` leaves out the commands that are shown with a hold, or with the failed items. */
function stateAndNextSteps(options: RunOptions) {
  return withRecord(options, async (record) => {
    const folded = await fold(record, options.run);
    const { state } = folded;
    const shell = thisShell(record, options);
    const shown = endedBadly(state) ? ["login", "continue"] : holdOf(state) ? [] : ["wake"];
    const goOn = nextSteps(record, folded, shell).filter(({ action }) => shown.includes(action));
    return { state, flags: shell.place, goOn };
  });
}
