export { guardedInRepository } from "./guarded.ts";
export { openSandbox } from "./open-sandbox.ts";
export { sandboxLacks } from "./trial.ts";
export type * from "./types.ts";
