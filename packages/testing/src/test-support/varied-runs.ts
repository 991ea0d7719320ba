import { defineWorkflow, z } from "@awf/workflow";
import { answer } from "../index.ts";
import { MemoryStore } from "../memory-store.ts";
import { runOn } from "../rig.ts";
import { VirtualClock } from "../virtual-clock.ts";
import { GUESS, LASTING, playNight } from "./assumptions/night.ts";
import { converse } from "./conversation.ts";
import { randomFrom } from "./random.ts";
import { withRareEntries } from "./rare-entries.ts";
import { playSeed } from "./replay/play-seed.ts";

/** The entries of runs that the engine has made, as they are and with rarer entries mixed in. */
export async function variedRuns() {
  const runs = [await loop()];
  for (let seed = 0; seed < 6; seed++)
    runs.push(await playSeed(seed), await converse(seed), await night(seed));
  return runs.flatMap(({ entries }, seed) => [entries, withRareEntries(entries, randomFrom(seed))]);
}

function loop() {
  const workflow = defineWorkflow({
    meta: { name: "loop" },
    events: { tick: z.number() },
    async run(wf) {
      const agent = await wf.agents.open({ key: "a", runtime: "codex" });
      const total = wf.state("total", 0);
      await (await wf.participants.connect({ key: "p" })).release();
      for await (const { tick } of wf.select({ tick: wf.signal("tick") })) {
        await wf.stage(`look-${tick.data % 3}`, () =>
          agent.run({ prompt: "Look." }).then(() => {}),
        );
        total.set(await wf.step("add", () => total.get() + tick.data));
      }
    },
  });
  const events = [1, 2, 3, 4, 5, 6].map((n) => ({ name: "tick", data: n, after: `${n >> 1}m` }));
  const rig = {
    cwd: "/",
    store: new MemoryStore(),
    clock: new VirtualClock(0),
    purelyVirtual: true,
  };
  return runOn(rig, workflow, { agents: { a: answer("Seen.") }, events });
}

function night(seed) {
  const random = randomFrom(seed);
  const ticket = (n) => ({
    key: `t${n}`,
    acts: [
      "review",
      "ask x",
      "undoable",
      random.pick(LASTING),
      "ask y",
      random.pick(LASTING.slice(0, 5)),
    ],
    minutes: random.pick([0, 25]),
    throws: random.chance(0.25),
  });
  const shape = ["items", "stages", "run"][seed % 3];
  let kills = 2;
  return playNight(
    { shape, tickets: random.times(1, 2, ticket), concurrency: 2, delay: 0, park: seed % 2 === 0 },
    {
      decide: () => ({ text: random.pick([GUESS, "no"]), after: random.pick(["5m", "1h"]) }),
      dies: () => random.chance(0.02) && kills-- > 0,
      downtime: 0,
    },
  );
}
