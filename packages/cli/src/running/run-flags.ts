import { resolve } from "node:path";
import { AwfError, type Launch, parseDuration } from "@awf/core";
import { callingPane } from "@awf/engine/internal";
import { type Continuing, DETACHED, type RunFlags, readSandboxFile } from "@awf/runner/internal";
import { parseCount } from "../command-line/count.ts";
import type { PlaceOptions } from "../place/flags.ts";
import { parseBudget } from "./budget.ts";
import { readWholeArgs } from "./workflow-args.ts";

export interface ExecOptions extends PlaceOptions {
  readonly file: string;
  readonly id?: string;
  readonly continue?: boolean;
  readonly redo?: boolean;
  readonly fromStage?: string;
  readonly clean?: boolean;
  readonly dryRun?: boolean;
  readonly args?: string;
  readonly timeout?: string;
  readonly park?: boolean;
  readonly remote?: boolean;
  readonly detach?: boolean;
  readonly budget?: string;
  readonly rehearse?: string;
  readonly maxAgents?: string;
  readonly onLimit?: Launch["onLimit"];
  readonly placement?: Launch["placement"];
  readonly keepPanes?: Launch["keepPanes"];
  readonly here?: boolean;
  readonly sandbox?: string;
  readonly json?: boolean;
}

/** Checks and reads the flags of `awf run`, before any of the user's code runs. */
export async function readRunFlags(options: ExecOptions): Promise<RunFlags> {
  const { timeout, maxAgents, budget, args, sandbox, rehearse, park, placement, keepPanes } =
    options;
  const later = laterAttempt(options);
  if (options.here && options.remote)
    throw new AwfError(
      "usage",
      "Give --here or --remote, not both: a worker cannot reach this pane.",
    );
  return {
    later,
    timeoutMs: timeout === undefined ? undefined : parseDuration(timeout, "--timeout"),
    wholeArgs: args === undefined ? undefined : readWholeArgs(args),
    kept: {
      ...{ park, placement, keepPanes },
      ...(options.detach && !options.remote && DETACHED),
      onLimit: options.onLimit,
      rehearse: rehearse && resolve(rehearse),
      maxAgents: maxAgents === undefined ? undefined : parseCount("--max-agents", maxAgents),
      budget: budget === undefined ? undefined : parseBudget(budget),
      sandbox: sandbox === undefined ? undefined : readSandboxFile(resolve(sandbox)),
      caller: options.here ? await callingPane(process.env) : undefined,
    },
  };
}

function laterAttempt(options: ExecOptions): Continuing | undefined {
  const { redo, fromStage, dryRun } = options;
  if (redo && fromStage !== undefined)
    throw new AwfError("usage", "Give --redo or --from-stage, not both.");
  const clean = options.clean || undefined;
  if (clean && !redo && fromStage === undefined)
    throw new AwfError("usage", "--clean goes with --continue --redo, or --continue --from-stage.");
  if (options.continue)
    return redo ? { how: "redo", clean } : { how: "continue", fromStage, clean };
  const stray = redo ? "--redo" : fromStage !== undefined ? "--from-stage" : dryRun && "--dry-run";
  if (stray) throw new AwfError("usage", `${stray} goes with --continue.`);
  return undefined;
}
