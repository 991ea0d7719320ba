import { runs } from "@awf/client";
import { locate } from "@awf/client/coordinator";
import { continueStep } from "@awf/client/internal/next-steps";
import { AwfError, type Launch, type RunState, statusOf } from "@awf/core";
import { holdOf, isGivenUp } from "@awf/core/internal";
import { type Upgraded as Adopted, recordedRun, upgradeRecorded } from "@awf/runner/internal";
import pLimit from "p-limit";
import { type Failure, failureOf } from "../command-line/failure.ts";
import { flagsToFind, type PlaceOptions } from "../place/flags.ts";
import { withComparingNotice } from "../rewinding/comparing.ts";
import { heldLines } from "../terminal/held-lines.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { headline } from "../terminal/quoting.ts";
import { upgradeLines } from "../terminal/rewind-lines.ts";

/** Each upgrade is a process, which spends much of its time waiting. */
const AT_ONCE = 4;

interface UpgradeOptions extends PlaceOptions {
  readonly run?: string;
  readonly workflow?: string;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

interface Upgraded extends Adopted {
  /** The command that continues the run, if nothing will wake it. */
  readonly next?: string;
}

interface Refused extends Failure {
  readonly ref: string;
  readonly outcome: "refused";
}

export async function upgrade(options: UpgradeOptions): Promise<number> {
  const { run = "", workflow, json, cwd, runRoot } = options;
  const print = (result: Upgraded | Refused) => {
    if (json) stdout.json([{ v: 1, ...result }]);
    else if (result.outcome !== "refused") stdout.lines(upgradedLines(result));
    else stdout.lines(headline(`✗ ${result.ref} (${result.code}): ${result.error}`));
  };
  if (workflow === undefined) {
    print(await upgradeOne(run, options));
    return 0;
  }

  const all = await runs({ workflow, cwd, runRoot });
  if (all.length === 0)
    throw new AwfError("no-run", `${workflow} has no runs here. List the runs with \`awf runs\`.`);
  const unfinished = all.filter(({ status }) => status !== "completed");
  if (unfinished.length === 0 && !json) stderr.lines([`Every run of ${workflow} has completed.`]);
  let exit = 0;
  const limit = pLimit(AT_ONCE);
  for (const pending of unfinished.map(({ ref }) => limit(upgradeOrRefusal, ref, options))) {
    const result = await pending;
    print(result);
    if (result.outcome === "refused") exit = 1;
  }
  return exit;
}

function upgradeOrRefusal(ref: string, options: UpgradeOptions): Promise<Upgraded | Refused> {
  return upgradeOne(ref, options).catch((failure) => ({
    ref,
    outcome: "refused",
    ...failureOf(failure),
  }));
}

async function upgradeOne(name: string, options: UpgradeOptions): Promise<Upgraded> {
  const run = await recordedRun(name, options);
  const { ref, runRoot, launch } = run;
  const upgraded = await withComparingNotice(ref, upgradeRecorded(run, options.dryRun === true));
  const { waking } = upgraded;
  if (options.dryRun || waking?.outcome === "woken" || waking?.held) return upgraded;
  const { state } = await locate({ run: ref, runRoot });
  const place = flagsToFind(run, options);
  const next = waking || needsOperator(state) ? goOnCommand(state, launch, place) : undefined;
  return { ...upgraded, next };
}

function needsOperator(state: RunState): boolean {
  return (
    (isGivenUp(state) && !holdOf(state)) ||
    !["running", "parked", "completed"].includes(statusOf(state))
  );
}

function goOnCommand(state: RunState, launch: Launch, place: readonly string[]): string {
  const here = { ...state, start: { ...state.start, launch } };
  return continueStep(here, { base: process.cwd(), flags: place }).command;
}

function upgradedLines({ ref, outcome, waking, next, ...changes }: Upgraded): string[] {
  const done = outcome === "upgraded" ? `✓ ${ref} upgraded` : `· ${ref} would be upgraded`;
  return [
    waking?.outcome === "woken" ? `${done}, and woken` : done,
    ...upgradeLines(changes),
    ...(waking?.outcome === "failed" && !waking.held
      ? headline(`! It was not woken: ${waking.why}`)
      : []),
    ...(waking?.held ? heldLines(ref, waking.held) : []),
    ...(next === undefined ? [] : [`  continue: ${next}`]),
  ];
}
