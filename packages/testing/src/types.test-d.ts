import { type Agent, defineWorkflow, Moment, tool, type WorkflowContext, z } from "@awf/workflow";
import { expectTypeOf } from "vitest";
import { answer, noAnswer, testWorkflow } from "./index.ts";

// Checked by `npm run typecheck`, and never run.
declare const wf: WorkflowContext;
declare const agent: Agent;
const VERDICT = z.object({ risk: z.enum(["low", "high"]), notes: z.string().default("") });
type Verdict = { risk: "low" | "high"; notes: string };

// An outcome narrows, and its value is the schema's output.
const { outcome } = await agent.run({ prompt: "Judge.", schema: VERDICT });
if (outcome.answered) expectTypeOf(outcome.value).toEqualTypeOf<Verdict>();
else expectTypeOf(outcome.reason).toBeString();
if (outcome.kind === "failed") expectTypeOf(outcome.retryable).toBeBoolean();
// @ts-expect-error: only an answered outcome has a value
outcome.value;
const plain = await agent.run({ prompt: "Say." });
if (plain.outcome.answered) expectTypeOf(plain.outcome.value).toBeString();

// Checks.
const gated = await agent.run({ prompt: "Fix.", schema: VERDICT, check: "make", mustChange: true });
if (gated.outcome.answered) {
  expectTypeOf(gated.outcome.value).toEqualTypeOf<Verdict>();
  expectTypeOf(gated.outcome.check?.command).toEqualTypeOf<string | undefined>();
  expectTypeOf(gated.outcome.check?.tree).toEqualTypeOf<string | undefined>();
}
// @ts-expect-error: only an answered outcome has passed a check
gated.outcome.check;
await agent.run({ prompt: "Fix.", check: { command: ["npm", "test"], tries: 2, timeout: "5m" } });
await agent.run({
  prompt: "Fix.",
  check: async ({ cwd, signal }) => ({ ok: !signal.aborted, output: cwd }),
});
// @ts-expect-error: a function gives a verdict, not a boolean
await agent.run({ prompt: "Fix.", check: () => true });
// @ts-expect-error: no command
await agent.run({ prompt: "Fix.", check: { tries: 2 } });
const idle = defineWorkflow({ meta: { name: "idle" }, run: () => undefined });
await testWorkflow(idle, {
  agents: { dev: answer((turn) => turn.failedCheck?.output ?? "Done.") },
  check: {
    dev: ["no change", { ok: false, output: "1 failed" }],
    "*": (it) => ({ ok: it.try > 1 }),
  },
});
// @ts-expect-error: not a verdict
await testWorkflow(idle, { check: { dev: "passes" } });

// Durations.
await agent.run({ prompt: "Go.", timeout: "1.5h" });
// @ts-expect-error: not a duration
await agent.run({ prompt: "Go.", timeout: "2 hours" });
// @ts-expect-error: no unit
await wf.messages.allow({ from: agent, to: agent, purpose: "Ask.", timeout: "90" });
// @ts-expect-error: one shape or the other
await wf.messages.allow({ from: agent, between: [agent, agent], purpose: "Ask." });

// Args reach `run` and `id` parsed, and a test gives them as typed by a user.
const workflow = defineWorkflow({
  meta: { name: "typed" },
  args: z.object({ ticket: z.string(), tries: z.number().default(3) }),
  id: ({ ticket }) => ticket,
  async run(context, args) {
    expectTypeOf(args).toEqualTypeOf<{ ticket: string; tries: number }>();
    const judged = await agent.run({ prompt: args.ticket, schema: VERDICT });
    if (!judged.outcome.answered) return context.stop(judged.outcome.reason);
    return judged.outcome.value;
  },
  present: (value) => value.risk,
});
expectTypeOf(
  (await testWorkflow(workflow, { args: { ticket: "A-1" } })).value,
).toEqualTypeOf<Verdict>();
// @ts-expect-error: a ticket is text
await testWorkflow(workflow, { args: { ticket: 1 } });

// Stages, steps and parallel.
expectTypeOf(
  await wf.stage("s", { result: VERDICT }, () => ({ risk: "low" })),
).toEqualTypeOf<Verdict>();
expectTypeOf(await wf.step("s", async () => 1)).toBeNumber();
// @ts-expect-error: the value must fit `result`
await wf.step("s", { result: z.string() }, () => 1);
expectTypeOf(await wf.parallel([1], String)).toEqualTypeOf<string[]>();
const [settled] = await wf.parallel([1], String, { settle: true });
if (settled?.ok) expectTypeOf(settled.value).toBeString();

// A tool's input.
const judge = tool({
  description: "Judges.",
  input: VERDICT,
  handler: (input) => expectTypeOf(input).toEqualTypeOf<Verdict>(),
});
await wf.agents.open({ key: "a", runtime: "codex", tools: { judge } });

// A script's answer is the schema's input.
answer(VERDICT, { risk: "low" });
answer(VERDICT, async (turn) => (turn.nudge ? { risk: "high" } : noAnswer.silent()));
// @ts-expect-error: not one of the enum's values
answer(VERDICT, { risk: "none" });
// @ts-expect-error: a field is missing
answer(VERDICT, () => ({ notes: "" }));
// @ts-expect-error: without a schema, an answer is text
answer(1);
answer(VERDICT, async () => ({ risk: "low" }));
answer(z.object({ all: z.array(VERDICT) }), async () => ({ all: [{ risk: "low" }] }));
await wf.step("s", { result: VERDICT }, async () => ({ risk: "low" }));

// The person as an agent: the type shows whether nobody may have answered.
expectTypeOf(await wf.agents.human("Next?")).toEqualTypeOf<string>();
expectTypeOf(await wf.agents.human("Next?", { suppress: true })).toEqualTypeOf<string | null>();
expectTypeOf(await wf.agents.human("How?", { schema: VERDICT })).toEqualTypeOf<Verdict>();
expectTypeOf(
  await wf.agents.human("How?", { schema: VERDICT, suppress: true }),
).toEqualTypeOf<Verdict | null>();
agent.hooks.on(Moment.STOP, ({ said }) => (said ? undefined : { refused: true }));
agent.hooks.on(Moment.NOTIFICATION, ({ said }) => [""].push(said));

// A test's events are the workflow's own, and their data is the schema's input.
const judged = defineWorkflow({ meta: { name: "judged" }, events: { VERDICT }, run: () => 1 });
const low = { name: "VERDICT", data: { risk: "low" } } as const;
const earlier = await testWorkflow(judged, { event: low, events: [{ ...low, after: "1d" }] });
expectTypeOf(earlier.value).toBeNumber();
await testWorkflow(judged, { earlier, events: [{ ...low, during: "a#1" }] });
// @ts-expect-error: not a declared event
await testWorkflow(judged, { event: { name: "other", data: { risk: "low" } } });
// @ts-expect-error: not one of the enum's values
await testWorkflow(judged, { events: [{ name: "VERDICT", data: { risk: "none" } }] });
// @ts-expect-error: one moment or the other
await testWorkflow(judged, { events: [{ ...low, after: "1d", during: "a#1" }] });
// @ts-expect-error: it declares no events
await testWorkflow(workflow, { event: low });

// The ways to go on with an earlier run, and what the result says of them.
const woken = await testWorkflow(judged, { earlier, wake: true, event: low });
expectTypeOf(woken.held?.why).toEqualTypeOf<string | undefined>();
const tried = await testWorkflow(judged, { earlier, upgrade: true, dryRun: true });
expectTypeOf(tried.rewound.map(({ finished }) => finished)).toEqualTypeOf<boolean[]>();
await testWorkflow(judged, { earlier, retry: true });
const retried = await testWorkflow(judged, {
  earlier,
  retry: { items: ["api"], message: "Again.", yes: true },
});
expectTypeOf(retried.items.map(({ key }) => key)).toEqualTypeOf<string[]>();
// @ts-expect-error: items are a list
await testWorkflow(judged, { earlier, retry: { items: "api" } });
// @ts-expect-error: `yes` belongs to `retry`
await testWorkflow(judged, { earlier, retry: true, yes: true });
