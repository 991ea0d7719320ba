import {
  type Agent,
  type AnySchema,
  type AnyTool,
  type AnyWorkflow,
  defineWorkflow,
  type InputOf,
  type OutputOf,
  tool,
  type WorkflowContext,
  z,
} from "@awf/workflow";
import { Type as Old } from "@sinclair/typebox";
import Type, { type Static } from "typebox";
import { expectTypeOf } from "vitest";
import { answer, drillWorkflow, testWorkflow } from "./index.ts";

// Checked by `npm run typecheck`, and never run.
declare const wf: WorkflowContext;
declare const agent: Agent;
declare function outputOf<const S extends AnySchema>(schema: S): OutputOf<S>;
type Verdict = { risk: "low" | "high"; notes?: string[] };

// TypeBox 1, wherever a schema goes.
const VERDICT = Type.Object({
  risk: Type.Union([Type.Literal("low"), Type.Literal("high")]),
  notes: Type.Optional(Type.Array(Type.String())),
});
const { outcome } = await agent.run({ prompt: "Judge.", schema: VERDICT });
if (outcome.answered) expectTypeOf(outcome.value).toEqualTypeOf<Verdict>();
const staged = await wf.stage("judge", { result: VERDICT }, () => ({ risk: "low" }));
expectTypeOf(staged).toEqualTypeOf<Verdict>();
// @ts-expect-error: no such risk
await wf.step("judge", { result: VERDICT }, () => ({ risk: "none" }));
// @ts-expect-error: no such risk
answer(VERDICT, { risk: "none" });
expectTypeOf(wf.state("n", 0, { schema: Type.Integer() }).get()).toBeNumber();
expectTypeOf(await wf.agents.human("Well?", { schema: VERDICT })).toEqualTypeOf<Verdict>();
tool({
  description: "Files a verdict.",
  input: VERDICT,
  handler: (input) => void expectTypeOf(input).toEqualTypeOf<Verdict>(),
}) satisfies AnyTool;
const judge = defineWorkflow({
  meta: { name: "judge" },
  args: VERDICT,
  events: { judged: VERDICT },
  id: ({ risk }) => risk,
  async run(wf, args) {
    expectTypeOf(args).toEqualTypeOf<Verdict>();
    expectTypeOf(wf.started?.data).toEqualTypeOf<Verdict | undefined>();
  },
});
defineWorkflow({ meta: { name: "plain" }, args: VERDICT, run: () => 1 }) satisfies AnyWorkflow;
await testWorkflow(judge, { args: { risk: "low" } });
// @ts-expect-error: no such risk
await testWorkflow(judge, { args: { risk: "none" } });

// What awf infers is what TypeBox does.
const WIDE = Type.Object({
  kind: Type.Enum(["a", "b"]),
  pair: Type.Tuple([Type.String(), Type.Boolean()]),
  counts: Type.Record(Type.String(), Type.Number()),
  maybe: Type.Union([Type.Object({ id: Type.Integer() }), Type.Null()]),
  both: Type.Intersect([Type.Object({ a: Type.String() }), Type.Object({ b: Type.Number() })]),
  branded: Type.Unsafe<`v${number}`>({ type: "string" }),
  free: Type.Unknown(),
});
expectTypeOf(outputOf(WIDE)).toEqualTypeOf<Static<typeof WIDE>>();
const TREE = Type.Cyclic(
  { Tree: Type.Object({ name: Type.String(), parts: Type.Array(Type.Ref("Tree")) }) },
  "Tree",
);
expectTypeOf(outputOf(TREE).parts[0]?.parts[0]?.name).toEqualTypeOf<string | undefined>();

// TypeBox 0.34.
const OLD = Old.Object({
  risk: Old.Union([Old.Literal("low"), Old.Literal("high")]),
  notes: Old.Optional(Old.Array(Old.String())),
});
const old = await agent.run({ prompt: "Judge.", schema: OLD });
if (old.outcome.answered) expectTypeOf(old.outcome.value).toEqualTypeOf<Verdict>();
expectTypeOf<InputOf<typeof OLD>>().toEqualTypeOf<Verdict>();

// A JSON Schema that is written in place, or `as const`.
const inPlace = await agent.run({
  prompt: "Judge.",
  schema: {
    type: "object",
    properties: {
      risk: { enum: ["low", "high"] },
      notes: { type: "array", items: { $ref: "#/$defs/note" } },
    },
    required: ["risk"],
    $defs: { note: { type: "string" } },
  },
});
if (inPlace.outcome.answered) expectTypeOf(inPlace.outcome.value).toEqualTypeOf<Verdict>();
const TRIES = {
  type: "object",
  properties: { tries: { type: ["integer", "null"], default: 3 } },
} as const;
expectTypeOf<InputOf<typeof TRIES>>().toEqualTypeOf<{ tries?: number | null }>();
expectTypeOf<OutputOf<typeof TRIES>>().toEqualTypeOf<{ tries: number | null }>();
expectTypeOf(outputOf({ type: "string", nullable: true })).toEqualTypeOf<string | null>();
expectTypeOf(outputOf({ enum: ["a"], nullable: true })).toEqualTypeOf<"a" | null>();

// Any other has the type that it is given, or none.
const loose = { type: "object", properties: { risk: { type: "string" } }, required: ["risk"] };
expectTypeOf(outputOf(loose)).toBeUnknown();
declare const parsed: Record<string, unknown>;
expectTypeOf(outputOf(parsed)).toBeUnknown();
const annotated: AnySchema<Verdict> = { type: "object", required: ["risk"] };
expectTypeOf(outputOf(annotated)).toEqualTypeOf<Verdict>();
// @ts-expect-error: fields alone are no schema
outputOf({ summary: "string" });

// Helpers that are generic over a schema.
async function ask<Value>(schema: AnySchema<unknown, Value>): Promise<Value> {
  const { outcome } = await agent.run({ prompt: "Say.", schema });
  return outcome.answered ? outcome.value : wf.stop(outcome.reason);
}
expectTypeOf(await ask(z.number())).toBeNumber();
async function askZod<Value>(schema: z.ZodType<Value>): Promise<Value> {
  const { outcome } = await agent.run({ prompt: "Say.", schema });
  return outcome.answered ? outcome.value : wf.stop(outcome.reason);
}
expectTypeOf(await askZod(z.number())).toBeNumber();
async function askAny<S extends AnySchema>(schema: S): Promise<OutputOf<S>> {
  const { outcome } = await agent.run({ prompt: "Say.", schema });
  return outcome.answered ? outcome.value : wf.stop(outcome.reason);
}
expectTypeOf(await askAny(VERDICT)).toEqualTypeOf<Verdict>();
async function isOk<S extends z.ZodType<{ ok: boolean }>>(schema: S): Promise<boolean> {
  const { outcome } = await agent.run({ prompt: "Say.", schema });
  return outcome.answered && outcome.value.ok;
}
await isOk(z.object({ ok: z.boolean() }));
function script<S extends z.ZodType>(schema: S, value: z.input<S>): unknown {
  return answer(schema, value);
}
script(z.number(), 1);
function narrowed<Value, S extends AnySchema<Value>>(value: OutputOf<S>): Value {
  return value;
}
narrowed<number, z.ZodNumber>(1);
expectTypeOf(outputOf(JSON.parse("{}"))).toBeAny();
// @ts-expect-error: a schema of another type
z.string() satisfies AnySchema<number>;

// TypeBox fits the fields that hold tools and workflows.
judge satisfies AnyWorkflow;
await drillWorkflow(judge, { args: { risk: "low" } });
const child = defineWorkflow({ meta: { name: "child" }, args: VERDICT, run: (_, it) => it.risk });
expectTypeOf(await wf.call(child, { risk: "low" })).toEqualTypeOf<Verdict["risk"]>();
// @ts-expect-error: no such risk
await wf.call(child, { risk: "none" });
const started = await agent.start({ prompt: "Judge.", schema: VERDICT });
if (started.outcome.answered) expectTypeOf(started.outcome.value).toEqualTypeOf<Verdict>();
await wf.agents.open({
  key: "judge",
  runtime: "codex",
  tools: { file: tool({ description: "Files it.", input: VERDICT, handler: ({ risk }) => risk }) },
});
