import {
  type Clock,
  type InTurn,
  type Json,
  LIMITS,
  messageOf,
  type Refusal,
  type ToolCall,
} from "@awf/core";
import { refuse, turnRefusal, utf8Length } from "@awf/core/internal";
import type { Input } from "@awf/wfa";
import type { AnyTool } from "@awf/workflow";
import type { AgentRestrictions } from "../assumptions/restrictions.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import { misfit } from "../prompts/call-answers.ts";
import { type ReadInput, readInput } from "../schemas/input.ts";
import { toJson } from "../schemas/to-json.ts";
import { Branch } from "../scopes/branch.ts";
import { ScopeEnd } from "../scopes/scope-end.ts";
import { deadlineOf } from "../scopes/timeout.ts";
import { agentIn, type LiveAgent } from "./live-agent.ts";
import type { LiveOperation } from "./live-operation.ts";

interface ToolDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly restrictions: Pick<AgentRestrictions, "toolRefusal">;
}

export function toolRunningRefusal(
  { operation }: LiveAgent,
  code: "tool-busy" | "tool-running",
): Refusal | undefined {
  const name = operation?.toolCall?.name;
  if (name === undefined) return undefined;
  return refuse(
    code,
    `Your call to the tool ${name} is still running. Wait for it, then try again.`,
  );
}

/**
 * Runs a tool, one call at a time for each agent. The call is recorded before the agent sees its
 * output.
 */
export async function callTool(
  deps: ToolDeps,
  live: LiveAgent,
  caller: InTurn,
  name: string,
  input: Input,
): Promise<ToolCall | Refusal> {
  const { operation, tools } = live;
  const tool = tools.get(name);
  const refusal = turnRefusal(deps.writer.state, caller) ?? toolRunningRefusal(live, "tool-busy");
  if (refusal) return refusal;
  if (!tool || !operation) {
    const known = [...tools.keys()].join(", ") || "none";
    return refuse("unknown-tool", `You have no tool ${JSON.stringify(name)}. Yours: ${known}.`);
  }

  return operation.trackToolCall(name, checkAndRun(deps, live, operation, name, tool, input));
}

async function checkAndRun(
  deps: ToolDeps,
  live: LiveAgent,
  operation: LiveOperation,
  name: string,
  tool: AnyTool,
  typed: Input,
): Promise<ToolCall | Refusal> {
  const read = await readToolInput(tool, typed);
  const restricted = deps.restrictions.toolRefusal(live, name);
  if (restricted) return restricted;
  if (!read.ok) return refuse("invalid-input", misfit(read.problems));
  const input = tool.input ? read.json : undefined;
  const call = await operation
    .withoutSlot(() => runHandler(deps, live, operation, name, tool, read.value))
    .then(
      (output): ToolCall => ({ name, input, ok: true, output }),
      (error): ToolCall => ({ name, input, ok: false, error: messageOf(error) }),
    );
  await deps.writer.submitOrThrow({ type: "tool-called", agent: live.key, call });
  return call;
}

async function readToolInput({ input: schema }: AnyTool, typed: Input): Promise<ReadInput> {
  const text = [typed.text, ...typed.fields.flat()].join("");
  if (utf8Length(text) > LIMITS.toolBytes) {
    return { ok: false, problems: ["The input is over the limit of 64 KiB. Pass a file's path."] };
  }
  if (schema) return readInput(schema, typed);
  if (["", "{}"].includes(text.trim())) return { ok: true, json: null, value: undefined };
  return { ok: false, problems: ["This tool takes no input."] };
}

async function runHandler(
  { clock, writer }: ToolDeps,
  { key, cwd }: LiveAgent,
  operation: LiveOperation,
  name: string,
  tool: AnyTool,
  input: unknown,
): Promise<Json | undefined> {
  const { turn, operation: recorded } = agentIn(writer.state, key);
  const scope = operation.scope.child({
    name: `the tool ${name}`,
    effect: true,
    undoable: tool.undoable === true,
    serves: cwd,
    deadline: deadlineOf(tool.timeout ?? `${LIMITS.toolMs}ms`, clock.now()),
    // The model decides when tools run, so their steps must not shift the workflow's own.
    branch: new Branch(`tool:${turn}:${recorded?.toolCalls.length}/`, { effect: true }),
  });
  const { signal } = scope;
  const abandon = (): void => scope.abort(new ScopeEnd("cancelled", `${key}'s turn has ended`));
  operation.signal.addEventListener("abort", abandon, { signal });

  const returned = await scope.run(() => tool.handler(input, { agent: key, signal }));
  const output = toJson(returned, `The output of the tool ${name}`, "allowed");
  if (utf8Length(toolText(output)) <= LIMITS.toolBytes) return output;
  throw new Error("it ran, but its output is over the limit of 64 KiB");
}

export function toolText(output: Json | undefined): string {
  return typeof output === "string" ? output : (JSON.stringify(output) ?? "Done.");
}
