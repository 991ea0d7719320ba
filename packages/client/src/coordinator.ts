export { changes } from "./inbox/changes.ts";
export { type Announcement, type AnnounceOptions, announce } from "./liveness/announce.ts";
export { type Migrated, migrate } from "./maintenance/migrate.ts";
export { type Pruned, prune } from "./maintenance/prune.ts";
export { forWorkers, inCheckout } from "./pool/checkout.ts";
export { type Cluster, clusterFor } from "./pool/cluster.ts";
export { followRun, submitRun } from "./pool/remote-run.ts";
export { work } from "./pool/worker.ts";
export { configCandidates, configFileIn, resolveRunRoot } from "./project/config-file.ts";
export { enclosingProject } from "./project/enclosing-project.ts";
export { adoptConfig } from "./project/evaluate-config.ts";
export { stampFiles } from "./project/file-stamps.ts";
export { awfHome, defaultRunRoot } from "./project/folders.ts";
export {
  projectRunRoot,
  type Registration,
  register,
  registeredRunRoots,
  sandboxHomes,
} from "./project/registry.ts";
export { openRecord } from "./record/open-record.ts";
export { type Located, locate } from "./runs/locate.ts";
export { emitAs, type Sender } from "./sending/emit.ts";
export { recordedSchemaProblem } from "./sending/event-schema.ts";
export { isDue } from "./wake.ts";
export { wakingEnvironment } from "./waking-environment.ts";
