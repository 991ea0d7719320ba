import { defineWorkflow } from "@awf/workflow";
import { expect, test } from "vitest";
import { MemoryStore } from "./memory-store.ts";
import { runOn } from "./rig.ts";
import { VirtualClock } from "./virtual-clock.ts";

const child = defineWorkflow({
  meta: { name: "child" },
  run: async (wf) => void (await wf.agents.open({ key: "a", runtime: "codex" })),
});

const parent = defineWorkflow({
  meta: { name: "parent" },
  async run(wf) {
    const each = (key) => wf.call(child, {}, { key }).then(() => wf.step("note", () => key));
    const notes = await Promise.all(["slow", "quick"].map(each));
    await wf.sleep("later", "1h");
    return notes;
  },
});

test("calls end in the same order on replay, however long their agents took to close", async () => {
  const intercept = ({ host, clock, ...rest }) => {
    const open = async (agent) => {
      const driver = await host.open(agent);
      if (agent.key === "slow/a")
        driver.close = () => new Promise((closed) => clock.at(clock.now() + 1000, closed));
      return driver;
    };
    return { ...rest, clock, host: { open, close: (outcome) => host.close(outcome) } };
  };
  const rig = { cwd: "/", store: new MemoryStore(), clock: new VirtualClock(0), intercept };
  const { ending } = await runOn({ ...rig, purelyVirtual: true }, parent, { park: true });
  expect(ending.value).toEqual(["slow", "quick"]);
});
