export * from "./awf-process.ts";
export * from "./scratch-project.ts";
