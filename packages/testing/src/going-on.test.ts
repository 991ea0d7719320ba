import { defineWorkflow, z } from "@awf/workflow";
import { describe, expect, test } from "vitest";
import { answer, testWorkflow } from "./index.ts";

const agents = { "*": answer((turn) => turn.prompt) };
const event = { name: "approval", data: {} };
const finished = ({ rewound }) => rewound.filter((s) => s.finished).map((s) => s.description);

/** A turn, a publish and a wait. `published` gets a line each time that the step runs. */
function release(published, { prompt = "Write.", between } = {}) {
  return defineWorkflow({
    meta: { name: "release" },
    events: { approval: z.object({}) },
    async run(wf) {
      const writer = await wf.agents.open({ key: "writer", runtime: "codex" });
      const { outcome } = await writer.run({ prompt });
      await between?.(wf);
      await wf.step("publish", () => void published.push(outcome.value));
      await wf.race("approval", { approval: wf.signal("approval") });
      return outcome.value;
    },
  });
}

async function parked(first) {
  const published = [];
  const earlier = await testWorkflow(release(published, first), { agents });
  const next = (edit, options) =>
    testWorkflow(release(published, edit), { earlier, agents, ...options });
  return { published, earlier, next };
}

describe("wake", () => {
  test("waits until the run is due", async () => {
    const { earlier, next } = await parked();
    expect((await next({ prompt: "Edited." }, { wake: true })).ending).toEqual(earlier.ending);
    const run = await next({}, { wake: true, events: [{ ...event, after: "2d" }] });
    expect(run).toMatchObject({ value: "Write.", held: undefined, rewound: [] });
  });

  test("holds changed code, which ends the test, until the code is put back", async () => {
    const { published, next } = await parked();
    const events = [{ ...event, after: "30d" }];
    const held = await next({ prompt: "Edited." }, { wake: true, event, events });
    expect(held.held).toMatchObject({ code: "changed", why: expect.stringContaining("Edited.") });
    expect(() => held.value).toThrow("The run is held: ");
    expect((await next({}, { wake: true })).value).toBe("Write.");
    expect(published).toEqual(["Write."]);
  });

  test("shows a participant's script the question that is still open", async () => {
    const asking = defineWorkflow({
      meta: { name: "asking" },
      run: async (wf) =>
        wf.agents.human("Ship?", { ask: await wf.participants.connect({ key: "boss" }) }),
    });
    const earlier = await testWorkflow(asking, { park: true });
    const participants = { boss: (item) => item.asks && item.reply("Yes.", { after: "1h" }) };
    expect((await testWorkflow(asking, { earlier, wake: true, participants })).value).toBe("Yes.");
  });

  test("refuses a run that has ended", async () => {
    const { next } = await parked();
    await next({}, { event });
    await expect(next({}, { wake: true })).rejects.toThrow("this one ended completed");
  });
});

describe("upgrade", () => {
  test("keeps what has finished, and goes on with what came while the run was held", async () => {
    const published = [];
    const [before, reworded] = [release(published), release(published, { prompt: "Edited." })];

    const earlier = await testWorkflow(before, { agents });
    const woken = await testWorkflow(reworded, { earlier, wake: true, event });
    expect(woken.held?.code).toBe("changed");

    const upgraded = await testWorkflow(reworded, { earlier, upgrade: true });
    expect(upgraded.ending.outcome).toBe("completed");
    expect(upgraded.rewound).toEqual([]);
    expect(published).toEqual(["Write."]);
  });

  test("lists the steps that it drops, as its dry run did", async () => {
    const { next } = await parked({ between: (wf) => wf.step("lint", () => 1) });
    const dry = await next({}, { upgrade: true, dryRun: true });
    expect(finished(dry)).toEqual(['step "lint"']);
    expect((await next({}, { upgrade: true })).rewound).toEqual(dry.rewound);
  });

  test("rejects when it is refused", async () => {
    const { next } = await parked();
    const between = (wf) => wf.sleep("pause", "1h");
    await expect(next({ between }, { upgrade: true })).rejects.toMatchObject({ code: "changed" });
  });

  test("continues a run that failed", async () => {
    const { next } = await parked({ between: () => Promise.reject(new Error("typo")) });
    expect((await next({ prompt: "Edited." }, { upgrade: true, event })).value).toBe("Write.");
  });
});

test("a dry run changes nothing, and lists what --continue then repeats", async () => {
  const { published, earlier, next } = await parked();
  const dry = await next({ prompt: "Edited." }, { dryRun: true });
  expect(finished(dry)).toEqual(["turn #1 of writer", 'step "publish"']);
  expect([dry.ending, dry.inbox, dry.usage]).toEqual([
    earlier.ending,
    earlier.inbox,
    earlier.usage,
  ]);
  expect(published).toEqual(["Write."]);

  expect((await next({ prompt: "Edited." })).rewound).toEqual(dry.rewound);
  expect(published).toEqual(["Write.", "Edited."]);
  expect((await next({ prompt: "Edited." })).rewound).toEqual([]);
});

describe("retry", () => {
  const batch = (broken, after) =>
    defineWorkflow({
      meta: { name: "batch" },
      async run(wf) {
        const fix = async (key) => {
          const agent = await wf.agents.open({ key, runtime: "codex" });
          await agent.run({ prompt: `Fix ${key}.` });
          if (broken.includes(key)) throw new Error(`${key} broke`);
        };
        await wf.parallel(["api", "db", "ui"], fix, { settle: true });
        await after?.(wf);
      },
    });
  const statuses = ({ items }) => items.map(({ key, status }) => `${key} ${status}`);

  test("redoes the failed items, or those named", async () => {
    const earlier = await testWorkflow(batch(["api", "ui"]), { agents });
    expect(statuses(earlier)).toEqual(["api failed", "db done", "ui failed"]);
    expect(earlier.items[0].error).toBe("api broke");

    const retry = { items: ["ui"], message: "Try harder." };
    const named = await testWorkflow(batch(["api"]), { earlier, agents, retry });
    expect(statuses(named)).toEqual(["api failed", "db done", "ui done"]);
    expect(finished(named)).toEqual(["turn #1 of ui in item ui"]);
    expect(named.turnsOf("ui")[0].prompt).toMatch(/^Fix ui\..*Try harder\./s);

    const rest = await testWorkflow(batch([]), { earlier, agents, retry: true });
    expect(statuses(rest)).toEqual(["api done", "db done", "ui done"]);
    for (const dryRun of [true, false]) {
      await expect(testWorkflow(batch([]), { earlier, retry: true, dryRun })).rejects.toThrow(
        "has completed",
      );
    }
  });

  test("repeats a finished step after the join only with `yes`", async () => {
    let reports = 0;
    const report = (wf) => wf.step("report", () => ++reports);
    const earlier = await testWorkflow(batch(["api"], report), { agents });
    const retry = (options) => testWorkflow(batch([], report), { earlier, agents, ...options });
    await expect(retry({ retry: true })).rejects.toThrow(/steps:\n {2}step "report"\n.*yes: true/);
    expect(finished(await retry({ retry: true, dryRun: true }))).toContain('step "report"');
    expect(reports).toBe(1);
    await retry({ retry: { yes: true } });
    expect(reports).toBe(2);
  });
});

test.each([
  [{ wake: true, upgrade: true }, "Give `wake` or `upgrade`, not both."],
  [{ redo: true, retry: { yes: true } }, "Give `redo` or `retry`, not both."],
  [{ earlier: undefined, upgrade: true }, "`upgrade` needs `earlier`"],
  [{ earlier: undefined, dryRun: true }, "`dryRun` needs `earlier`"],
  [{ wake: true, dryRun: true }, "leave out `wake`"],
  [{ event, dryRun: true }, "leave out `event`"],
  [{ retry: { item: "a" } }, '`retry` has no option "item"'],
  [{ retry: { items: "a" } }, "must be a list"],
  [{ retry: { items: [0] } }, "must be a list"],
  [{ retry: { message: " " } }, "not blank"],
  [{ retry: { message: "Again." } }, "no item has failed"],
  [{ retry: { items: ["a"] } }, 'has no item "a"'],
])("%j is refused", async (options, message) => {
  const { next } = await parked();
  await expect(next({}, options)).rejects.toThrow(message);
});
