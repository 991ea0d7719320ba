import { answer } from "@awf/testing";
import { z } from "@awf/workflow";
import { expect, test } from "vitest";
import { define, editedRun, go, ping, say, waitForGo } from "../test-support/edits.ts";
import { ask, items, open, result, withBoss } from "../test-support/flows.ts";

const wake = { wake: true, event: go };

test("a reworded prompt holds the run, and an upgrade finishes it with one publish", async () => {
  const { done, step, under } = editedRun();
  const version = (prompt) => async (wf) => {
    const notes = await say(wf, prompt);
    await step(wf, "publish");
    await waitForGo(wf);
    return notes;
  };
  await under(version("Write the notse."));
  const { held, ending, inbox } = await under(version("Write the notes."), wake);
  expect(ending.outcome).toBe("parked");
  expect(held).toEqual({
    code: "changed",
    why: 'The prompt of turn #1 of a has changed:\n- "Write the notse."\n+ "Write the notes."',
    next: "awf upgrade flow/test",
  });
  expect(inbox.filter(({ kind }) => kind === "held")).toMatchObject([held]);

  const run = await under(version("Write the notes."), { upgrade: true });
  expect(run.value).toBe("re Write the notse.");
  expect(done).toEqual(["Write the notse.", "publish"]);
});

test("a race loop keeps its past fixes and the approval through a hold", async () => {
  const { done, step, under } = editedRun();
  const version = (verb) => async (wf) => {
    for (let fixes = 0; ; fixes++) {
      const won = await wf.race("next", { failed: wf.signal("ping"), go: wf.signal("go") });
      if (won.go) return fixes;
      await say(wf, `${verb} ${won.failed.data.n}`);
      await step(wf, "push");
    }
  };
  await under(version("Fix"), { events: [ping(1, "1h"), ping(2, "2h")] });
  expect((await under(version("Mend"), wake)).held.code).toBe("changed");
  expect((await under(version("Mend"), { upgrade: true })).value).toBe(2);
  expect(done).toEqual(["Fix 1", "push", "Fix 2", "push"]);
});

const recorded = async (wf, step) => {
  await step(wf, "build");
  await wf.parallel(["x", "y"], (item) => step(wf, `test-${item}`));
  await step(wf, "push");
};

test.each([
  [
    "an added step",
    'asks for step "lint" at a point that the run has passed',
    (wf, step) => step(wf, "lint").then(() => recorded(wf, step)),
  ],
  [
    "a removed step",
    'without first reaching step "build"',
    async (wf, step) => {
      await wf.parallel(["x", "y"], (item) => step(wf, `test-${item}`));
      await step(wf, "push");
    },
  ],
  [
    "a removed last step",
    'no longer reaches step "push"',
    async (wf, step) => {
      await step(wf, "build");
      await wf.parallel(["x", "y"], (item) => step(wf, `test-${item}`));
    },
  ],
  [
    "another item",
    'has "z" where the record has item y',
    async (wf, step) => {
      await step(wf, "build");
      await wf.parallel(["x", "z"], (item) => step(wf, `test-${item}`));
      await step(wf, "push");
    },
  ],
  [
    "a step added to a finished item",
    'asks for step "lint" in item x',
    async (wf, step) => {
      await step(wf, "build");
      await wf.parallel(["x", "y"], (item) =>
        step(wf, `test-${item}`).then(() => step(wf, "lint")),
      );
      await step(wf, "push");
    },
  ],
  ["a throw", 'threw "typo" before it reached', () => Promise.reject(new Error("typo"))],
])("%s holds the run until the file is put back", async (_, why, edited) => {
  const { done, step, under } = editedRun();
  const version = (code) => async (wf) => {
    await code(wf, step);
    await waitForGo(wf);
    return step(wf, "announce");
  };
  await under(version(recorded));
  const before = [...done];
  expect((await under(version(edited), wake)).held?.why).toContain(why);
  expect(done).toEqual(before);

  expect((await under(version(recorded), { wake: true })).value).toBe("announce");
  expect(done).toEqual([...before, "announce"]);
});

test("code that returns before a recorded step holds the run", async () => {
  const { step, under } = editedRun();
  await under((wf) => step(wf, "push").then(() => waitForGo(wf)));
  const run = await under(() => "early", wake);
  expect(run.held?.why).toBe('The code no longer reaches step "push".');
});

test("a turn's value that no longer fits its schema holds the run, and a description does not", async () => {
  const { under } = editedRun();
  const version = (n) => async (wf) => {
    const [a] = await open(wf, "a");
    const value = await result(a, { schema: z.object({ n }) });
    await waitForGo(wf);
    return value;
  };
  await under(version(z.number()), {
    agents: { a: answer(z.object({ n: z.number() }), { n: 1 }) },
  });
  const { held } = await under(version(z.string()), wake);
  expect(held).toMatchObject({
    why: expect.stringContaining("no longer fits its schema"),
    next: expect.stringContaining("--continue"),
  });
  expect((await under(version(z.number().describe("Count")), { wake: true })).value).toEqual({
    n: 1,
  });
});

test.each([
  ["a step after the wait", (wf, step) => step(wf, "new"), "after"],
  ["a log line", (wf) => wf.log("new"), "before"],
  ["a look at the usage", (wf) => wf.usage(), "before"],
  ["a worktree", (wf) => wf.worktree("new"), "before"],
  ["a step in a finished stage", (wf, step) => step(wf, "new"), "inside"],
])("adding %s is no mismatch", async (_, added, where) => {
  const { step, under } = editedRun();
  const version = (at) => async (wf) => {
    if (at === "before") await added(wf, step);
    await wf.stage("plan", async () => {
      if (at === "inside") await added(wf, step);
      await say(wf, "Plan.");
    });
    await waitForGo(wf);
    if (at === "after") await added(wf, step);
    return "done";
  };
  await under(version());
  expect((await under(version(where), wake)).value).toBe("done");
});

test("a mismatch in one item leaves another's answer unread, and its question asked once", async () => {
  const { under } = editedRun();
  const version = (prompt) => async (wf) => {
    const { a } = await withBoss(wf);
    return wf.parallel([() => result(a), () => say(wf, prompt, "b")], (line) => line());
  };
  const scripts = {
    park: true,
    agents: { a: answer((turn) => ask(turn, "boss")), b: answer("fine") },
  };
  await under(version("Old."), scripts);
  const boss = (item) => item.asks && item.reply("This.");
  const held = await under(version("New."), { ...scripts, wake: true, participants: { boss } });
  expect([held.held?.code, held.turnsOf("a")]).toEqual(["changed", []]);

  const run = await under(version("New."), { ...scripts, upgrade: true });
  expect(run.value).toEqual(["This.", "fine"]);
  expect(run.messagesOf("boss")).toHaveLength(1);
});

test("a `finally` on the way to a mismatch closes no open question", async () => {
  const { step, under } = editedRun();
  const version = (broken) => async (wf) => {
    const { a, boss } = await withBoss(wf);
    try {
      if (broken) throw new Error("typo");
      await step(wf, "build");
      return await result(a);
    } finally {
      await a.close();
      await boss.release();
    }
  };
  const agents = { a: answer((turn) => ask(turn, "boss")) };
  await under(version(false), { agents, park: true });
  const held = await under(version(true), { agents, ...wake });
  expect([held.held?.code, items(held, "expired")]).toEqual(["changed", []]);

  const participants = { boss: (item) => item.asks && item.reply("This.", { after: "1h" }) };
  expect((await under(version(false), { agents, participants, wake: true })).value).toBe("This.");
});

test("more input for a run that is still held adds no second inbox item", async () => {
  const { under } = editedRun();
  const version = (prompt) => (wf) => say(wf, prompt).then(() => waitForGo(wf));
  await under(version("Old."));
  const events = [ping(1, "1h"), ping(2, "2h")];
  expect(items(await under(version("New."), { ...wake, events }), "held")).toHaveLength(1);
});

test.each([
  ["a reworded prompt", ["One!", "Two."], undefined],
  ["two reworded prompts", ["One!", "Two!"], undefined],
  ["a turn added in front", ["Zero.", "One.", "Two."], "changed"],
  ["a dropped turn", ["Two."], "changed"],
  ["swapped turns", ["Two.", "One."], "changed"],
])('with onChange "keep", %s', async (_, prompts, code) => {
  const { done, under } = editedRun();
  const version = (list) =>
    define(
      async (wf) => {
        for (const prompt of list) await say(wf, prompt);
        await waitForGo(wf);
      },
      { onChange: "keep" },
    );
  await under(version(["One.", "Two."]));
  const { held, ending } = await under(version(prompts), wake);
  expect([held?.code, ending.outcome]).toEqual([code, code ? "parked" : "completed"]);
  expect(done).toEqual(["One.", "Two."]);
});

test("a loop that no longer breaks where it did holds the run", async () => {
  const { done, step, under } = editedRun();
  const version = (last) => async (wf) => {
    for await (const { ping } of wf.select({ ping: wf.signal("ping") }))
      if (ping.data.n === last) break;
    await step(wf, "finish");
    await waitForGo(wf);
  };
  await under(version(1), { events: [ping(1)] });
  expect((await under(version(2), wake)).held?.why).toContain('no longer reaches step "finish"');
  expect([(await under(version(1), { wake: true })).ending.outcome, done]).toEqual([
    "completed",
    ["finish"],
  ]);
});
