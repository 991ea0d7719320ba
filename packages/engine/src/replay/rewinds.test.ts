import { expect, test } from "vitest";
import { editedRun, go, say, waitForGo } from "../test-support/edits.ts";

const ids = ({ rewound }) => rewound.map(({ id }) => id);

test("--redo finds the unfinished stage after attempts that failed before any stage", async () => {
  const { done, step, under } = editedRun();
  const code = async (wf) => {
    if (wf.attempt === 2 || wf.attempt === 3) throw new Error("typo");
    await wf.stage("deploy", () => step(wf, "deploy"));
    await wf.stage("watch", async () => {
      await step(wf, "probe");
      if (wf.attempt === 1) throw new Error("down");
    });
  };
  for (const _ of [1, 2, 3]) expect((await under(code)).ending.outcome).toBe("failed");
  const dry = await under(code, { redo: true, dryRun: true });
  expect(ids(dry)).toEqual(["stage:watch/", "stage:watch/step:probe#1"]);
  expect((await under(code, { redo: true })).rewound).toEqual(dry.rewound);
  expect(done).toEqual(["deploy", "probe", "probe"]);
});

test("a continue leaves a step failed whose error the code got past", async () => {
  const { done, step, under } = editedRun();
  const code = async (wf) => {
    try {
      await wf.step("mail", () => {
        done.push("mail");
        if (wf.attempt === 1) throw new Error("bounced");
      });
    } catch {
      await step(wf, "text");
    }
    if (wf.attempt === 1) throw new Error("unrelated");
  };
  await under(code);
  expect((await under(code)).ending.outcome).toBe("completed");
  expect(done).toEqual(["mail", "text"]);
});

test.each([
  ["itself", (error) => error],
  ["as a cause", (cause) => new Error("could not ship", { cause })],
  ["quoted", (error) => new Error(`could not ship: ${error.message}`)],
])("a continue tries a step again whose error ended the attempt %s", async (_, wrap) => {
  const { under } = editedRun();
  const code = (wf) =>
    wf
      .step("push", () => (wf.attempt === 1 ? Promise.reject(new Error("rejected")) : "pushed"))
      .catch((error) => Promise.reject(wrap(error)));
  await under(code);
  expect((await under(code)).value).toBe("pushed");
});

test("a continue does not repeat the clean-up that followed the step which it tries again", async () => {
  const { done, step, under } = editedRun();
  const code = async (wf) => {
    try {
      return await wf.step("push", () =>
        wf.attempt === 1 ? Promise.reject(new Error("no")) : "pushed",
      );
    } finally {
      await step(wf, "unlock");
    }
  };
  await under(code);
  expect([(await under(code)).value, done]).toEqual(["pushed", ["unlock"]]);
});

test("a dry run of a continue lists the changed turn and what follows it", async () => {
  const { done, step, under } = editedRun();
  const version = (prompt) => async (wf) => {
    await say(wf, "Plan.");
    await say(wf, prompt);
    await step(wf, "push");
    if (wf.attempt === 1) wf.stop("once");
  };
  await under(version("Old."));
  expect(ids(await under(version("Old."), { dryRun: true }))).toEqual([]);
  const dry = await under(version("New."), { dryRun: true });
  expect(ids(dry)).toEqual(["turn:a#2", "step:push#1"]);
  expect(done).toEqual(["Plan.", "Old.", "push"]);
  expect((await under(version("New."))).rewound).toEqual(dry.rewound);
});

const around = (before, after) => async (wf) => {
  for (const prompt of before) await say(wf, prompt);
  await waitForGo(wf);
  return (await Promise.all(after.map((prompt) => say(wf, prompt)))).join();
};

test.each([
  ["a wake", ["B"], { wake: true }],
  ["an upgrade", ["B"], { upgrade: true }],
  ["a wake with two turns at once", ["B", "C"], { wake: true }],
  ["a wake that reaches it behind a new turn", ["B", "A"], { wake: true }],
])("a turn that a continue passed by answers only its own prompt, in %s", async (_, after, way) => {
  const { done, under } = editedRun();
  await under(around(["A"], after));
  await under(around([], after));
  const run = await under(around([], after), { ...way, event: go });
  expect(run.value).toBe(after.map((prompt) => `re ${prompt}`).join());
  expect(done).toEqual([...new Set(["A", ...after])]);
});

test("a turn that a continue passed by is still reworded if a step may rest on it", async () => {
  const { done, step, under } = editedRun();
  const ship = (wf, prompt) => say(wf, prompt).then(() => step(wf, "push"));
  const later = (prompt) => (wf) => waitForGo(wf).then(() => ship(wf, prompt));
  await under((wf) => ship(wf, "Old.").then(() => waitForGo(wf)));
  await under(later("Old."));
  const run = await under(later("New."), { wake: true, event: go });
  expect([run.held?.code, done]).toEqual(["changed", ["Old.", "push"]]);
});
