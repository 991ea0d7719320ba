export * from "./awf-process.ts";
export { isRunning } from "./processes.ts";
export * from "./scratch-project.ts";
export * from "./workflow-file.ts";
