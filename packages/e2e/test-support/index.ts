export * from "./awf-process.ts";
export { isRunning } from "./is-running.ts";
export * from "./scratch-project.ts";
export * from "./workflow-file.ts";
