export type { RunOutput } from "./hosting/run-output.ts";
export { type RunOptions, run } from "./starting/run.ts";
export { type Started, start } from "./starting/start.ts";
export type { StartOptions } from "./starting/start-options.ts";
