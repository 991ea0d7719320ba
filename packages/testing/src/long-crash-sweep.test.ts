import { defineWorkflow, tool, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { answer } from "./index.ts";
import { killable } from "./killable.ts";
import { MemoryStore } from "./memory-store.ts";
import { runOn } from "./rig.ts";
import { deeds, violations } from "./test-support/invariants.ts";
import { witness } from "./test-support/witness.ts";
import { VirtualClock } from "./virtual-clock.ts";

const HOUR = 3_600_000;
const TEXT = { result: z.string() };

const release = (events) =>
  defineWorkflow({
    meta: { name: "release" },
    events,
    async run(wf) {
      const lint = tool({ description: "Lints.", handler: () => "clean" });
      const open = (key) => wf.agents.open({ key, runtime: "codex", tools: { lint } });
      const say = async (agent, prompt) => (await agent.run({ prompt })).outcome.value;
      const architect = await open("architect");
      const owner = await wf.participants.connect({ key: "owner" });

      const plan = await wf.stage("plan", TEXT, () => say(architect, "Plan."));
      const built = await wf.stage("build", { result: z.array(z.string()) }, () =>
        wf.parallel(["api", "ui"], async (key) => {
          const worker = await open(key);
          await wf.messages.allow({ from: worker, to: architect, purpose: "Design." });
          await wf.messages.allow({ between: [worker, owner], purpose: "Scope." });
          const change = await say(worker, `Build ${key} by ${plan}.`);
          const commit = await wf.step("push", () => `pushed ${change}`);
          return `${commit}, ${await say(worker, `Describe ${key}.`)}`;
        }),
      );
      await owner.post("Built.");
      let verdict = "";
      for (let days = 1; !verdict; days++) {
        const reminder = wf.timer("reminder", "1d");
        const won = await wf.race("verdict", {
          reminder,
          ...(events && { approval: wf.signal("approval") }),
        });
        if (won.approval) verdict = `${won.approval.data.by} on day ${days}`;
        else if (days === 2) verdict = "nobody";
        else await owner.post(`Reminder ${days}.`);
      }
      await wf.sleep("cool-off", "1h");
      const notes = await wf.stage("ship", TEXT, () => say(architect, `Ship for ${verdict}.`));
      return { built, notes };
    },
  });

function scripts(seen) {
  const build = answer(async (turn) => {
    const { agent } = turn;
    await turn.send("architect", `${agent} has begun.`);
    const design = await turn.send("architect", `How, for ${agent}?`, { awaitReply: true });
    const { value } = await turn.tool("lint");
    const scope = await turn.send("owner", `All of ${agent}?`, { awaitReply: true });
    return [design.text, value, scope.text].join(" ");
  });
  const echo = answer((turn) => turn.prompt);
  const hold = async (text, send) => {
    if ((await send(text)).kind === "sent") seen.acknowledged.push(text);
  };
  return {
    agents: { architect: [answer("the plan"), echo], api: [build, echo], ui: [build, echo] },
    messages: { "*": ({ asks, from, reply }) => asks && reply(`Simply, ${from}.`) },
    participants: {
      async owner({ asks, from, reply, send }) {
        if (!asks) return;
        await hold(`Looking at ${from}.`, (text) => send(from, text, { after: "10m" }));
        await hold(`Yes, ${from}.`, (text) => reply(text, { after: from === "api" ? "3h" : "1h" }));
      },
    },
  };
}

/** One whole run, killed at its `cut`th point. */
async function run({ events, park, downtime }, cut) {
  const seen = { acknowledged: [], turns: [], faults: [], points: [] };
  const dies = (point) => seen.points.push(point) === cut;
  const rig = {
    cwd: "/",
    store: new MemoryStore(),
    clock: new VirtualClock(0),
    purelyVirtual: true,
    intercept: (process) =>
      killable({ ...process, host: witness(process.host, seen) }, dies, downtime),
  };
  const approval = { name: "approval", data: { by: "lead" }, after: "40h" };
  const options = { ...scripts(seen), park, events: events ? [approval] : [] };
  return { ...(await runOn(rig, release(events), options)), ...seen };
}

const events = { approval: z.object({ by: z.string() }) };

test.each([
  ["with events", { events }, "lead on day 2"],
  ["with events, and down for four hours", { events, downtime: 4 * HOUR }, "lead on day 2"],
  ["with --park", { park: true }, "nobody"],
  ["in one process, and down for two hours", { downtime: 2 * HOUR }, "nobody"],
])("a run %s reaches the same value, wherever it is killed", async (_name, setup, verdict) => {
  const whole = await run(setup);
  expect(whole.ending.value).toEqual({
    built: ["api", "ui"].map(
      (key) => `pushed Simply, ${key}. clean Yes, ${key}., Describe ${key}.`,
    ),
    notes: `Ship for ${verdict}.`,
  });
  expect(new Set(whole.points).size).toBe(4);

  for (const [index, point] of whole.points.entries()) {
    const where = `killed at point ${index + 1}, ${point}`;
    const killed = await run(setup, index + 1).catch((cause) => {
      throw new Error(`${where}: ${cause.message}`, { cause });
    });
    expect(killed.points[index], where).toBe(point);
    expect(killed.ending, where).toEqual(whole.ending);
    expect(violations(killed), where).toEqual([]);
    expect(deeds(killed), where).toEqual(deeds(whole));
  }
});
