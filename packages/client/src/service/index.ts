// What the service's own process needs. It stays small, since that process is always in memory.

export { isDead } from "../liveness/liveness.ts";
export { withSocketAddress } from "../liveness/socket-address.ts";
export { configCandidates, configFileIn } from "../project/config-file.ts";
export { readDotEnv } from "../project/dot-env.ts";
export { type FileStamps, haveChanged, stampFiles } from "../project/file-stamps.ts";
export { canonical, registeredRecords } from "../project/registry.ts";
export { type AwfCommand, ownAwf } from "../spawning/own-awf.ts";
export { countWorking } from "../spawning/working-runs.ts";
export { minimalEnvironment } from "./minimal-environment.ts";
export {
  askService,
  type Exchanges,
  type News,
  type ServiceRequest,
  type ServiceStatus,
  serviceFolder,
  serviceLog,
  serviceSocket,
  type Variables,
} from "./protocol.ts";
export type { PendingWork, WakeDueOptions } from "./wake-due-runs.ts";
