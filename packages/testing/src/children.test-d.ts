import { type Agent, defineWorkflow, type WorkflowContext, z } from "@awf/workflow";
import { expectTypeOf } from "vitest";

// Checked by `npm run typecheck`, and never run.
declare const wf: WorkflowContext;
declare const agent: Agent;

const review = defineWorkflow({
  meta: { name: "review" },
  args: z.object({ area: z.string(), rounds: z.number().default(1) }),
  run: async (_wf, { rounds }) => ({ rounds, clean: true }),
});

// The args are the schema's input, and the value is what `run` resolves to.
expectTypeOf(await wf.call(review, { area: "auth" }, { key: "auth" })).toEqualTypeOf<{
  rounds: number;
  clean: boolean;
}>();
// @ts-expect-error: `area` is text
await wf.call(review, { area: 1 });
// @ts-expect-error: no such argument
await wf.call(review, { area: "auth", depth: 2 });
// @ts-expect-error: it needs args
await wf.call(review);
// @ts-expect-error: no such option
await wf.call(review, { area: "auth" }, { id: "auth" });

const idle = defineWorkflow({ meta: { name: "idle" }, run: () => "done" });
expectTypeOf(await wf.call(idle)).toBeString();
await wf.call(idle, {}, { key: "again" });
// @ts-expect-error: it takes no args
await wf.call(idle, { area: "auth" });

const advised = defineWorkflow({
  meta: { name: "advised" },
  args: z.object({ lead: z.custom<Agent>() }),
  run: (_wf, { lead }) => lead.key,
});
await wf.call(advised, { lead: agent });
// @ts-expect-error: not an agent
await wf.call(advised, { lead: "lead" });

const listening = defineWorkflow({
  meta: { name: "listening" },
  events: { go: z.object({}) },
  // A parent may have events.
  run: (wf) => wf.call(idle),
});
// @ts-expect-error: a child may not
await wf.call(listening);
