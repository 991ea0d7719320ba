import * as z from "zod";

export type {
  Duration,
  Ending,
  Json,
  JsonObject,
  Operation,
  PassedCheck,
  Question,
  SandboxSpec,
  ShellCommand,
  ToolCall,
  Usage,
} from "@awf/core";
export type * from "./agent.ts";
export { ChildStoppedError } from "./child-stopped.ts";
export { CommandFailedError } from "./command-failed.ts";
export * from "./config.ts";
export type * from "./context.ts";
export * from "./define-workflow.ts";
export * from "./events.ts";
export type * from "./notify.ts";
export * from "./observing.ts";
export * from "./questions.ts";
export type * from "./routes.ts";
export type * from "./schema.ts";
export * from "./tool.ts";
export type * from "./workspace.ts";
export { z };
