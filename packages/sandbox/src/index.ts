export { openSandbox } from "./open-sandbox.ts";
export { sandboxLacks } from "./requirements.ts";
export type * from "./types.ts";
