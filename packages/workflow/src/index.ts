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
export type * from "./agent-spec.ts";
export type * from "./awaitable.ts";
export type * from "./check.ts";
export { ChildStoppedError } from "./child-stopped.ts";
export { CommandFailedError } from "./command-failed.ts";
export * from "./config.ts";
export type * from "./context.ts";
export * from "./define-workflow.ts";
export * from "./events.ts";
export type * from "./meta.ts";
export { NobodyAnsweredError } from "./nobody-answered.ts";
export type * from "./notify.ts";
export * from "./observing.ts";
export type * from "./participant.ts";
export type * from "./questions.ts";
export type * from "./routes.ts";
export type * from "./schema.ts";
export type * from "./state.ts";
export type * from "./steps.ts";
export type * from "./timeout.ts";
export * from "./tool.ts";
export type * from "./waits.ts";
export type * from "./workspace.ts";
export { z };
