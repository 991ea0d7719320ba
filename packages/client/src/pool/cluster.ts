import { resolve } from "node:path";
import { AwfError, type Scheduler } from "@awf/core";
import { type Configured, configuredFor, type RecordLocation } from "../project/configured.ts";

export type Cluster = Configured & { readonly scheduler: Scheduler };

/** Throws `usage` unless the project is set up for workers. `what` is the thing that needs them. */
export async function clusterFor(place: RecordLocation, what: string): Promise<Cluster> {
  const configured = await configuredFor(place, "search");
  if (configured?.scheduler) return { ...configured, scheduler: configured.scheduler };
  throw new AwfError(
    "usage",
    `${what} needs a \`store\` and a \`scheduler\` in the awf.config.ts of ${resolve(place.cwd ?? ".")}, and no other --run-root: postgres() from @awf/store-postgres, and temporal() from @awf/temporal.`,
  );
}
