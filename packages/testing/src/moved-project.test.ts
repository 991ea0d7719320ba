import { defineWorkflow } from "@awf/workflow";
import { expect, test } from "vitest";
import { answer } from "./index.ts";
import { MemoryStore } from "./memory-store.ts";
import { runOn } from "./rig.ts";
import { VirtualClock } from "./virtual-clock.ts";

const OTHERS = ["/my (app)-2", "/my (app).bak/x", "/other/my (app)"];

const workflow = defineWorkflow({
  meta: { name: "flow" },
  async run(wf) {
    const boss = await wf.participants.connect({ key: "boss" });
    const a = await wf.agents.open({ key: "a", runtime: "codex", ask: boss });
    const paths = await wf.stage("find", () => ({ [`${wf.cwd}/a`]: [wf.cwd, ...OTHERS] }));
    const report = await a.run({ prompt: `Look in ${wf.cwd}.` });
    await a.run({ prompt: `Ask about ${report.outcome.value}` });
    return [paths, report.outcome.value];
  },
});

test("after a move, recorded values and prompts name the new folder, and no turn is redone", async () => {
  const rig = { cwd: "/my (app)", store: new MemoryStore(), clock: new VirtualClock(0) };
  const earlier = await runOn(rig, workflow, {
    park: true,
    agents: { a: [answer("/my (app)/log"), answer((turn) => turn.ask("Which?"))] },
    participants: { boss: () => {} },
  });
  const { ending, entries } = await runOn({ ...rig, cwd: "/$& new" }, workflow, {
    earlier,
    wake: true,
    agents: { a: answer("done") },
    participants: { boss: (item) => item.asks && item.reply("This.") },
  });
  expect(ending.value).toEqual([{ "/$& new/a": ["/$& new", ...OTHERS] }, "/$& new/log"]);
  expect(entries.filter(({ type }) => type === "operation-started")).toHaveLength(2);
});
