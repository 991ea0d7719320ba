export { type Announcement, type AnnounceOptions, announce } from "./announce.ts";
export { changes } from "./changes.ts";
export { configCandidates, configFileIn, resolveRunRoot } from "./config-file.ts";
export { adoptConfig } from "./configured.ts";
export { emitAs, type Sender } from "./emit.ts";
export { recordedSchemaProblem } from "./event-schema.ts";
export { awfHome, defaultRunRoot } from "./folders.ts";
export { type Located, locate } from "./locate.ts";
export { type Migrated, migrate } from "./migrate.ts";
export { openRecord } from "./open-record.ts";
export { forWorkers, inCheckout } from "./pool/checkout.ts";
export { type Cluster, clusterFor } from "./pool/cluster.ts";
export { followRun, submitRun } from "./pool/remote-run.ts";
export { work } from "./pool/worker.ts";
export { type Pruned, prune } from "./prune.ts";
export {
  projectRunRoot,
  type Registration,
  register,
  registeredRunRoots,
  sandboxHomes,
} from "./registry.ts";
export { isDue } from "./wake.ts";
