import { AwfError } from "@awf/core";
import { holdOf } from "@awf/core/internal";
import { DETACHED, planRetry, recordedRun, wakingHere } from "@awf/runner/internal";
import { loadingHere } from "../loading/loading-here.ts";
import { changedWork, confirmRetry, offerToKeep } from "../rewinding/consent.ts";
import { dryRun } from "../rewinding/dry-run.ts";
import { carryOut } from "../running/carry-out.ts";
import { atTerminal } from "../terminal/ask.ts";
import { divertStdout } from "../terminal/output.ts";
import { flagsToFind, type PlaceOptions } from "./place.ts";

interface RetryOptions extends PlaceOptions {
  readonly run: string;
  readonly item?: readonly string[];
  readonly message?: string;
  readonly clean?: boolean;
  readonly dryRun?: boolean;
  readonly detach?: boolean;
  readonly yes?: boolean;
  readonly json?: boolean;
}

export async function retry(options: RetryOptions): Promise<number> {
  const { message, detach, yes = false, json = false } = options;
  if (message?.trim() === "")
    throw new AwfError("usage", "--message is blank. Give it a text, or leave it out.");
  const loading = loadingHere();
  const here = wakingHere();
  if (json) divertStdout();
  const run = await recordedRun(options.run, options);
  const place = flagsToFind(run, options);
  const request = {
    run,
    loading,
    here,
    items: options.item,
    message,
    clean: options.clean || undefined,
  };
  const { plan, events, toConfirm } = await planRetry(request);

  let { later } = plan;
  const previewed = { ref: run.ref, launch: plan.launch, runRoot: run.runRoot };
  if (options.dryRun) return dryRun(previewed, later, json);
  if (!yes && later.how !== "wake") {
    const mayAsk = !json && atTerminal();
    if (later.how === "retry") await confirmRetry(toConfirm, mayAsk);
    else if (mayAsk) later = await offerToKeep(previewed, later);
    // Whoever types "retry" at a held run may not know that this redoes the changed turn.
    else if (holdOf(run.state)) await confirmRetry(await changedWork(previewed, later), false);
  }
  const flags = [...(json ? ["--json"] : []), ...place];
  const remote = run.launch.remote !== undefined;
  const launch = { ...plan.launch, ...(detach && !remote && DETACHED) };
  const audience = { json, base: loading.base, place, flags };
  return carryOut({ ...plan, launch, later }, events, { ...audience, remote, detach });
}
