import { resolve } from "node:path";
import type { Store } from "@awf/core";
import type { ListedFile } from "../loading/listed-files.ts";
import type { LoaderOptions } from "../loading/load-file.ts";
import { projectOf, readSchedules } from "../schedules/schedule.ts";
import { codePaths } from "./code-paths.ts";

export interface Startables extends LoaderOptions {
  readonly workflows: readonly ListedFile[];
  readonly store: Store;
  readonly runRoot: string;
}

/**
 * The files that listed and scheduled runs start from. An agent's edit there would run unattended.
 */
export async function startablePaths(project: string, given: Startables): Promise<string[]> {
  const { workflows, store, runRoot } = given;
  const code = workflows.map(({ file }) => file);
  const settings = workflows.flatMap(({ sandbox }) => sandbox?.file ?? []);
  for (const schedule of await readSchedules(store)) {
    const folder = projectOf(schedule, { runRoot, checkout: store.leases && project });
    const { rehearse = schedule.file, sandbox } = schedule.run;
    code.push(resolve(folder, schedule.file), resolve(folder, rehearse));
    if (sandbox !== undefined) settings.push(resolve(folder, sandbox));
  }
  return code.length === 0 ? [] : [...codePaths(code, given), ...settings];
}
