export * from "./awf-process.ts";
export * from "./scratch-project.ts";
export * from "./workflow-file.ts";
