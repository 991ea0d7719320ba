import { AwfError } from "@awf/core";
import { DETACHED, planRetry, recordedRun, stepsToConfirm, wakingHere } from "@awf/runner/internal";
import { loadingHere } from "../loading/loading-here.ts";
import { flagsToFind, type PlaceOptions } from "../place/flags.ts";
import { withComparingNotice } from "../rewinding/comparing.ts";
import { confirmRetry, offerToKeep } from "../rewinding/consent.ts";
import { dryRun } from "../rewinding/dry-run.ts";
import { retryWhileLive } from "../rewinding/live-retry.ts";
import { runAndShow } from "../running/run-and-show.ts";
import { atTerminal } from "../terminal/ask.ts";
import { divertStdout } from "../terminal/output.ts";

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
  const found = await recordedRun(options.run, options);
  const place = flagsToFind(found, options);
  const order = { items: options.item, message, clean: options.clean || undefined };
  if (await retryWhileLive(found, { ...order, dryRun: options.dryRun, yes, json, place })) return 0;
  const run = found.state.ending ? found : await recordedRun(options.run, options);
  const planned = await planRetry({ run, loading, here, ...order });
  const { plan, events } = planned;

  let { later } = plan;
  const previewed = { ref: run.ref, launch: plan.launch, runRoot: run.runRoot };
  if (options.dryRun) return dryRun(previewed, later, json);
  if (!yes && later.how !== "wake") {
    const mayAsk = !json && atTerminal();
    if (mayAsk && later.how !== "retry") later = await offerToKeep(previewed, later);
    else
      await confirmRetry(await withComparingNotice(run.ref, stepsToConfirm(run, planned)), mayAsk);
  }
  const flags = [...(json ? ["--json"] : []), ...place];
  const remote = run.launch.remote !== undefined;
  const launch = { ...plan.launch, ...(detach && !remote && DETACHED) };
  const outputOptions = { json, base: loading.base, place, flags };
  return runAndShow({ ...plan, launch, later }, events, { ...outputOptions, remote, detach });
}
