import {
  type Agent,
  defineWorkflow,
  type EventSchemas,
  type InputOf,
  type NoArgs,
  type OutputOf,
  type Schema,
  type Tool,
  tool,
  type Workflow,
  type WorkflowContext,
  type WorkflowEvent,
  z,
} from "@awf/workflow";
import { expectTypeOf } from "vitest";
import { answer, type TestOptions, testWorkflow } from "./index.ts";

// All of this compiles against the release, so it must go on compiling. It is never run.
declare const wf: WorkflowContext;
declare const agent: Agent;

expectTypeOf<keyof Schema>().toEqualTypeOf<"~standard">();
expectTypeOf<Workflow["args"]>().toEqualTypeOf<Schema | undefined>();
expectTypeOf<Workflow["events"]>().toEqualTypeOf<EventSchemas | undefined>();
expectTypeOf<Tool["input"]>().toEqualTypeOf<Schema | undefined>();
expectTypeOf<EventSchemas[string]>().toEqualTypeOf<Schema>();
expectTypeOf<NoArgs>().toEqualTypeOf<Schema<Record<string, never>>>();
expectTypeOf<OutputOf<Schema>>().toBeUnknown();
expectTypeOf<OutputOf<z.ZodString | z.ZodNumber>>().toEqualTypeOf<string | number>();

type Types<S extends Schema> = NonNullable<S["~standard"]["types"]>;

export async function ask<S extends Schema>(schema: S): Promise<Types<S>["output"]> {
  const { outcome } = await agent.run({ prompt: "Say.", schema });
  return outcome.answered ? outcome.value : wf.stop(outcome.reason);
}
export function staged<S extends Schema>(result: S, value: InputOf<S>): Promise<OutputOf<S>> {
  return wf.stage("a", { result }, () => value);
}
export function stepped<S extends z.ZodType>(result: S, value: z.input<S>): Promise<OutputOf<S>> {
  return wf.step("a", { result }, () => value);
}
export function typed<Value>(result: z.ZodType<Value, Value>, value: Value): Promise<Value> {
  return wf.step("a", { result }, () => value);
}
export function script<S extends Schema>(schema: S, value: Types<S>["input"]): unknown {
  return answer(schema, value);
}
export function scriptOf<Value, S extends Schema<Value>>(schema: S, value: Value): unknown {
  return answer(schema, value);
}

export function flowOf<Args extends Schema>(args: Args): Workflow<Args, OutputOf<Args>> {
  return defineWorkflow({ meta: { name: "echo" }, args, run: (_, given) => given });
}
export function toolOf<S extends z.ZodType>(input: S, handler: (it: OutputOf<S>) => string): Tool {
  return tool({ description: "Does it.", input, handler });
}
export function tried<Args extends Schema, Value, Events extends EventSchemas>(
  workflow: Workflow<Args, Value, Events>,
  options: TestOptions<InputOf<Args>, Events>,
): unknown {
  return testWorkflow(workflow, options);
}
export function received<Events extends EventSchemas>(
  context: WorkflowContext<Events>,
): Promise<WorkflowEvent<Events>[]> {
  return context.receive();
}

const greet = defineWorkflow({
  meta: { name: "greet" },
  args: z.object({ name: z.string() }),
  run: (context, { name }) => void [context satisfies WorkflowContext, name],
});
greet satisfies Workflow;
greet.args?.shape.name satisfies z.ZodString | undefined;
declare const tools: Record<string, Tool>;
await wf.agents.open({ key: "a", runtime: "codex", tools });
