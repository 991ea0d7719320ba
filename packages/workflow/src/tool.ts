import type { Timeout } from "./agent.ts";
import type { Awaitable } from "./context.ts";
import type { AnySchema, OutputOf, Schema } from "./schema.ts";

export interface ToolContext {
  /** The key of the agent that called. */
  readonly agent: string;
  /** Aborts when the call's time is up, or its turn has ended. */
  readonly signal: AbortSignal;
}

export interface Tool<Input extends AnySchema = Schema> {
  /** For the agent: what it does, and when to call it. */
  readonly description: string;
  readonly input?: Input;
  /** Returns text or JSON, up to 64 KiB. A throw fails the call, not the run. */
  handler(input: OutputOf<Input>, context: ToolContext): Awaitable<unknown>;
  /** 30 seconds by default. */
  readonly timeout?: Timeout;
  /** It changes nothing outside a worktree, so it may be called while an assumption is open. */
  readonly undoable?: boolean;
}

/** A tool with a schema of any kind. `Tool` with no type argument takes only zod's. */
export type AnyTool = Tool<AnySchema>;

/** Workflow code that an agent calls in the middle of a turn, with `wfa tool <name>`. */
export function tool<const Input extends AnySchema = Schema<undefined>>(
  definition: Tool<Input>,
): Tool<Input> {
  return definition;
}
