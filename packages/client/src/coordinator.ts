export { type Announcement, type AnnounceOptions, announce } from "./announce.ts";
export { changes } from "./changes.ts";
export { emitAs, type Sender } from "./emit.ts";
export { recordedSchemaProblem } from "./event-schema.ts";
export { awfHome, defaultRunRoot } from "./folders.ts";
export { type Located, locate } from "./locate.ts";
export { type Pruned, prune } from "./prune.ts";
export {
  projectRunRoot,
  type Registration,
  register,
  registeredRunRoots,
  sandboxHomes,
} from "./registry.ts";
export { isDue } from "./wake.ts";
