import type { Awaitable } from "./awaitable.ts";
import type { AnySchema, OutputOf, Schema } from "./schema.ts";
import type { Timeout } from "./timeout.ts";

/** The second argument of a tool's handler. */
export interface ToolContext {
  /** The key of the agent that called. */
  readonly agent: string;
  /** Aborts when the call's time is up, or its turn has ended. */
  readonly signal: AbortSignal;
}

/** A function in your workflow that an agent can call. Make one with `tool`. */
export interface Tool<Input extends AnySchema = Schema> {
  /** Tells the agent what the tool does, and when to call it. */
  readonly description: string;
  /**
   * The schema of the tool's input, which awf checks before the handler runs. Default: no input.
   */
  readonly input?: Input;
  /**
   * Does the work, and returns text or JSON of up to 64 KiB. If the handler throws, that one call
   * fails and the run goes on.
   */
  handler(input: OutputOf<Input>, context: ToolContext): Awaitable<unknown>;
  /** The time limit of each call. Default: 30 seconds. */
  readonly timeout?: Timeout;
  /**
   * Says that the tool changes nothing outside a worktree. The agent may then call it before an
   * assumption is confirmed. Default: `false`.
   */
  readonly undoable?: boolean;
}

/** A tool whose schema may be of any kind. `Tool` with no type argument accepts only zod's. */
export type AnyTool = Tool<AnySchema>;

/**
 * Defines a function that an agent can call during a turn. Pass it to `wf.agents.open` in `tools`.
 * awf tells the agent how to call it.
 *
 * @example
 * ```ts
 * const double = tool({
 *   description: "Doubles a number.",
 *   input: z.object({ n: z.number() }),
 *   handler: ({ n }) => n * 2,
 * });
 * await wf.agents.open({ key: "dev", runtime: "codex", tools: { double } });
 * ```
 */
export function tool<const Input extends AnySchema = Schema<undefined>>(
  definition: Tool<Input>,
): Tool<Input> {
  return definition;
}
