import { type Agent, type Outcome, type TurnHandle, type WorkflowContext, z } from "@awf/workflow";
import { expectTypeOf } from "vitest";

// Checked by `npm run typecheck`, and never run.
const Closed = z.object({ by: z.string() });
declare const wf: WorkflowContext<{ closed: typeof Closed }>;
declare const agent: Agent;

const fix = agent.start({ prompt: "Fix.", schema: z.object({ files: z.array(z.string()) }) });
const notes = agent.start({ prompt: "Write." });
expectTypeOf(fix).toEqualTypeOf<TurnHandle<{ files: string[] }>>();
expectTypeOf((await fix).outcome).toEqualTypeOf<Outcome<{ files: string[] }>>();
expectTypeOf((await Promise.all([fix, notes]))[1].outcome).toEqualTypeOf<Outcome<string>>();
expectTypeOf(fix.cancel("no need")).toEqualTypeOf<Promise<void>>();

const won = await wf.race("fix", { fix, notes, closed: wf.signal("closed"), late: "1h" });
expectTypeOf(won.key).toEqualTypeOf<"fix" | "notes" | "closed" | "late">();
if (won.fix) {
  expectTypeOf(won.key).toEqualTypeOf<"fix">();
  expectTypeOf(won.fix.outcome).toEqualTypeOf<Outcome<{ files: string[] }>>();
  expectTypeOf(won.closed).toEqualTypeOf<undefined>();
} else if (won.key === "notes") expectTypeOf(won.notes.outcome).toEqualTypeOf<Outcome<string>>();
else if (won.closed) expectTypeOf(won.closed.data).toEqualTypeOf<{ by: string }>();
else expectTypeOf(won.late.at).toEqualTypeOf<number>();

// @ts-expect-error: an agent is no source
await wf.race("fix", { agent });
// @ts-expect-error: a promise cannot be cancelled
await wf.race("fix", { fix: agent.run({ prompt: "Fix." }) });
// @ts-expect-error: a turn ends once, so it is for `race`
wf.select({ fix });

await wf.agents.open({
  key: "helper",
  runtime: "codex",
  keepAlive: { onTimeout: (idle) => expectTypeOf(idle).toEqualTypeOf<Agent>() },
});
