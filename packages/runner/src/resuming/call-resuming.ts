// For `awf serve`, which must neither load a project's code nor leave its own folder.
import { resolve } from "node:path";
import type { RecordOptions } from "@awf/client";
import type { RetryOrder } from "@awf/client/internal";
import { AwfError } from "@awf/core";
import { recordedRun } from "../planning/recorded-run.ts";
import { askProject } from "../starting/ask-project.ts";
import type { Retried } from "./retry-detached.ts";
import { runEnvironment } from "./run-environment.ts";
import type { Upgraded } from "./upgrade-recorded.ts";

export { isAwfError } from "@awf/core";
export type { Retried, Upgraded };

/** As `awf retry --detach`. */
export async function retryRun(
  record: RecordOptions,
  run: string,
  order: RetryOrder,
): Promise<Retried> {
  const { place, folder, env } = await find(record, run);
  return askProject({ task: "retry-run", ...place, order }, folder, env);
}

/** As `awf upgrade`. */
export async function upgradeRun(
  record: RecordOptions,
  run: string,
  dryRun: boolean,
): Promise<Upgraded> {
  const { place, folder, env } = await find(record, run);
  return askProject({ task: "upgrade-run", ...place, dryRun }, folder, env);
}

async function find({ store, ...given }: RecordOptions, name: string) {
  if (store)
    throw new AwfError(
      "usage",
      "This server was given a `store`, so it has no project whose code it could run. Give it `cwd` instead.",
    );
  const cwd = given.cwd && resolve(given.cwd);
  const run = await recordedRun(name, { cwd, runRoot: given.runRoot && resolve(given.runRoot) });
  const { ref, runRoot, launch } = run;
  const place = { ref, runRoot, cwd, file: launch.file };
  return { place, folder: launch.cwd, env: await runEnvironment(run) };
}
