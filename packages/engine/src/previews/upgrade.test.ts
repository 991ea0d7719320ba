import { answer } from "@awf/testing";
import { z } from "@awf/workflow";
import { expect, test } from "vitest";
import { define, editedRun, go, ping, say, waitForGo } from "../test-support/edits.ts";
import { ask, open, result, withBoss } from "../test-support/flows.ts";

const upgrade = { upgrade: true, event: go };
const turns = (prompts) => async (wf) => {
  const said = [];
  for (const prompt of prompts) said.push(await say(wf, prompt));
  await waitForGo(wf);
  return said.join();
};

test.each([
  ["added in front", ["Z", "A", "B", "C"], "re Z,re A,re B,re C", ["Z"]],
  ["added between", ["A", "Z", "B", "C"], "re A,re Z,re B,re C", ["Z"]],
  ["added before the wait", ["A", "B", "C", "Z"], "re A,re B,re C,re Z", ["Z"]],
  ["dropped", ["A", "C"], "re A,re C", []],
  ["swapped", ["C", "B", "A"], "re C,re B,re A", []],
  ["all reworded", ["a", "b", "c"], "re A,re B,re C", []],
  ["reworded, and another added elsewhere", ["Z", "A", "b", "C"], "re Z,re A,re B,re C", ["Z"]],
])("turns that are %s keep their own answers", async (_, prompts, value, ran) => {
  const { done, under } = editedRun();
  await under(turns(["A", "B", "C"]));
  expect((await under(turns(prompts), upgrade)).value).toBe(value);
  expect(done).toEqual(["A", "B", "C", ...ran]);
});

test("the pairing is recorded, so later wakes need no upgrade", async () => {
  const { done, under } = editedRun();
  await under(turns(["A", "B"]));
  expect((await under(turns(["Z", "B", "A"]), { upgrade: true })).held).toBeUndefined();
  const run = await under(turns(["Z", "B", "A"]), {
    wake: true,
    events: [ping(1, "1h"), { ...go, after: "2h" }],
  });
  expect([run.value, done]).toEqual(["re Z,re B,re A", ["A", "B", "Z"]]);
});

test("a step added in a loop runs for each past pass, and a removed one is dropped", async () => {
  const { done, step, under } = editedRun();
  const version = (name) => async (wf) => {
    for (const n of [1, 2]) {
      await say(wf, `Fix ${n}`);
      await step(wf, name);
    }
    await waitForGo(wf);
  };
  await under(version("push"));
  const dry = await under(version("lint"), { upgrade: true, dryRun: true });
  expect(dry.rewound.map(({ id }) => id)).toEqual(["step:push#1", "step:push#2"]);
  expect(done).toHaveLength(4);

  const run = await under(version("lint"), upgrade);
  expect([run.ending.outcome, run.rewound]).toEqual(["completed", dry.rewound]);
  expect(done).toEqual(["Fix 1", "push", "Fix 2", "push", "lint", "lint"]);
});

test("steps that have swapped places both stand", async () => {
  const { done, step, under } = editedRun();
  const version = (names) => async (wf) => {
    const values = [];
    for (const name of names) values.push(await step(wf, name));
    await waitForGo(wf);
    return values;
  };
  await under(version(["x", "y"]));
  const run = await under(version(["y", "x"]), upgrade);
  expect([run.value, done]).toEqual([
    ["y", "x"],
    ["x", "y"],
  ]);
});

test("another item in a recorded place runs, and the rest stand", async () => {
  const { done, step, under } = editedRun();
  const version = (list) => async (wf) => {
    const values = await wf.parallel(list, (item) => step(wf, "push", item));
    await waitForGo(wf);
    return values;
  };
  await under(version(["x", "y"]));
  const run = await under(version(["z", "x"]), upgrade);
  expect([run.value, done.length]).toEqual([["z", "x"], 3]);
});

const typed = (schema) => async (wf) => {
  await result((await open(wf, "a"))[0], { prompt: "A", schema });
  await say(wf, "B");
  await waitForGo(wf);
};

test.each([
  ["an ambiguous pairing", turns(["A", "y", "z"]), "ambiguous"],
  [
    "an added wait",
    (wf) => wf.sleep("new", "1h").then(() => turns(["A", "B"])(wf)),
    "cannot add a wait",
  ],
  ["a value that no longer fits", typed(z.object({ n: z.number() })), "no longer fits its schema"],
  ["code that throws", () => Promise.reject(new Error("typo")), 'threw "typo"'],
])("%s is refused, and the run stays as it was", async (_, edited, why) => {
  const { done, under } = editedRun();
  await under(turns(["A", "B"]));
  await expect(under(edited, { upgrade: true })).rejects.toThrow(why);
  const run = await under(turns(["A", "B"]), { wake: true, event: go });
  expect([run.value, done]).toEqual(["re A,re B", ["A", "B"]]);
});

const asking = (before, prompt) => async (wf) => {
  const { a } = await withBoss(wf);
  await before(wf);
  return result(a, { prompt });
};
const asks = { park: true, agents: { a: answer((turn) => ask(turn, "boss")), b: answer("fine") } };
const boss = (item) => item.asks && item.reply("This.", { after: "1h" });

test.each([
  ["its own prompt is reworded", asking(() => undefined, "New.")],
  ["another agent's turn is added before it", asking((wf) => say(wf, "First.", "b"), "Old.")],
])("a turn that waits for an answer goes on when %s", async (_, edited) => {
  const { under } = editedRun();
  await under(
    asking(() => undefined, "Old."),
    asks,
  );
  const run = await under(edited, { ...asks, upgrade: true, participants: { boss } });
  expect([run.value, run.messagesOf("boss").length]).toEqual(["This.", 1]);
});

test("a turn cannot be added for an agent that is in the middle of a later one", async () => {
  const { step, under } = editedRun();
  const version = (added) =>
    asking(async (wf) => {
      if (added) await say(wf, "First.");
      await step(wf, "build");
    }, "Old.");
  await under(version(false), asks);
  await expect(under(version(true), { ...asks, upgrade: true })).rejects.toThrow(
    "has not finished",
  );
});

test("a turn added right before the record's last is taken for it, but holds the run before a repeat", async () => {
  const { under } = editedRun();
  await under(
    asking(() => undefined, "Old."),
    asks,
  );
  const edited = asking((wf) => say(wf, "First."), "Old.");
  const run = await under(edited, { ...asks, upgrade: true, participants: { boss } });
  expect(run.held).toMatchObject({
    why: expect.stringContaining("asks again for the old words of turn #1 of a"),
    next: expect.stringContaining("--continue"),
  });
  expect(run.messagesOf("boss")).toHaveLength(1);

  const back = await under(
    asking(() => undefined, "Old."),
    { ...asks, upgrade: true },
  );
  expect(back.value).toBe("This.");
});

test("a continue holds once before it asks for words whose answer an added turn got", async () => {
  const { done, step, under } = editedRun();
  await under((wf) => say(wf, "B").then(() => Promise.reject(new Error("typo"))));
  const edited = async (wf) => {
    await say(wf, "A");
    await step(wf, "publish");
    return say(wf, "B");
  };
  const held = await under(edited, { upgrade: true });
  expect(held.held?.why).toContain("asks again for the old words of turn #1 of a");
  expect(done).toEqual(["B", "publish"]);
  expect([(await under(edited)).value, done]).toEqual(["re B", ["B", "publish", "B"]]);
});

test("a dropped turn that is put back before the record's last gets its own answer", async () => {
  const { done, under } = editedRun();
  const version = (prompts) => async (wf) => {
    await waitForGo(wf);
    const said = [];
    for (const prompt of prompts) said.push(await say(wf, prompt));
    throw new Error(said.join());
  };
  const saidUnder = async (prompts, options = { upgrade: true }) =>
    (await under(version(prompts), options)).ending.reason;
  await under(turns(["A"]));
  expect(await saidUnder(["B"], upgrade)).toBe("re B");
  expect(await saidUnder(["A", "B"])).toBe("re A,re B");
  // Once the turn is back, a return to its prompt is an ordinary rewording.
  expect(await saidUnder(["a", "B"])).toBe("re A,re B");
  expect(await saidUnder(["A", "B"])).toBe("re A,re B");
  expect(done).toEqual(["A", "B", "A"]);
});

test("after an upgrade, a continue of a failed run repeats nothing", async () => {
  const { done, step, under } = editedRun();
  const version = (prompt, fails) => async (wf) => {
    await say(wf, prompt);
    await step(wf, "publish");
    if (fails) throw new Error("typo");
    return "done";
  };
  await under(version("Old.", true));
  expect((await under(version("New.", false), { upgrade: true })).value).toBe("done");
  expect(done).toEqual(["Old.", "publish"]);
});

const afterTurn = (prompt, deploy) => async (wf) => {
  await say(wf, prompt);
  deploy();
};

test.each([
  ["after its last step", (prompt, deploy) => afterTurn(prompt, deploy)],
  [
    "in a failed stage",
    (prompt, deploy) => (wf) => wf.stage("ship", () => afterTurn(prompt, deploy)(wf)),
  ],
  [
    "in a failed stage with no step",
    (prompt, deploy) => (wf) => say(wf, prompt).then(() => wf.stage("ship", deploy)),
  ],
  [
    "in an item",
    (prompt, deploy) => (wf) =>
      say(wf, prompt).then(() => wf.parallel([1, 2], deploy, { concurrency: 1 })),
  ],
])("no dry run or upgrade runs the code beyond the record, %s", async (_, version) => {
  const { under } = editedRun();
  let deploys = 0;
  const deploy = () => {
    deploys++;
    throw new Error("no");
  };
  await under(version("Old.", deploy));
  for (const way of [{}, { upgrade: true }, { redo: true }])
    for (const prompt of ["Old.", "New."])
      await under(version(prompt, deploy), { ...way, dryRun: true });
  expect(deploys).toBe(1);
});

test("an upgrade does not run the code after a reworded turn that still waits", async () => {
  const { under } = editedRun();
  const deploys = [];
  const version = (prompt) => (wf) =>
    asking(() => undefined, prompt)(wf).then((said) => deploys.push(said));
  await under(version("Old."), asks);
  await under(version("New."), { ...asks, upgrade: true, participants: { boss } });
  expect(deploys).toEqual(["This."]);
});

test.each([
  ["renamed", (wf) => wf.race("renamed", { go: wf.signal("go") }), { event: go }],
  ["replaced by a sleep", (wf) => wf.sleep("rest", "1h"), {}],
])("the wait at which the run is parked can be %s", async (_, wait, input) => {
  const { done, step, under } = editedRun();
  await under((wf) => step(wf, "publish").then(() => waitForGo(wf)));
  const edited = (wf) =>
    step(wf, "publish")
      .then(() => wait(wf))
      .then(() => "done");
  const run = await under(edited, { upgrade: true, ...input });
  expect([run.value, done]).toEqual(["done", ["publish"]]);
});

const shipping = (wf, step) => say(wf, "A").then(() => step(wf, "push"));

test.each([
  ["wrapped in a stage", (wf, step) => wf.stage("ship", () => shipping(wf, step))],
  ["given to another agent", (wf, step) => say(wf, "A", "b").then(() => step(wf, "push"))],
  [
    "moved into a stage",
    (wf, step) => say(wf, "A").then(() => wf.stage("push", () => step(wf, "push"))),
  ],
])("finished work that is only %s is not upgraded into a repeat", async (_, edited) => {
  const { done, step, under } = editedRun();
  const version = (code) => (wf) => code(wf, step).then(() => waitForGo(wf));
  await under(version(shipping));
  await expect(under(version(edited), upgrade)).rejects.toThrow("may do the same work again");
  expect(done).toEqual(["A", "push"]);
});

test("the record's last step can be dropped once the stage after it has started", async () => {
  const { done, step, under } = editedRun();
  const version = (before, ready) => async (wf) => {
    await before?.(wf);
    if (!ready) throw new Error("not yet");
    await wf.stage("ship", () => step(wf, "push").then(() => waitForGo(wf)));
  };
  const lint = (wf) => step(wf, "lint");
  await under(version(lint, false));
  await expect(under(version(undefined, true), { upgrade: true })).rejects.toThrow(
    "make the removal once it has started",
  );
  await under(version(lint, true));
  const run = await under(version(undefined, true), upgrade);
  expect([run.ending.outcome, done]).toEqual(["completed", ["lint", "push"]]);
});

const listing = (before, inItem) => async (wf) => {
  await before?.(wf);
  await wf.parallel(["a", "b"], (key) => inItem(wf, key), { concurrency: 1, label: "list" });
};
const calling = (work) => (wf, key) =>
  wf.call(
    define((child) => work(child, key), { events: undefined }),
    {},
    { key },
  );

test("a step before a list can be dropped while a later item has yet to start its call", async () => {
  const { done, step, under } = editedRun();
  const push = calling((wf, key) => step(wf, `push-${key}`));
  const resting = (wf, key) => push(wf, key).then(() => waitForGo(wf));
  await under(listing((wf) => step(wf, "lint"), resting));
  const events = [go, { ...go, after: "3h" }];
  const run = await under(listing(undefined, resting), { upgrade: true, events });
  expect([run.ending.outcome, done]).toEqual(["completed", ["lint", "push-a", "push-b"]]);
});

test("a step before a list cannot be moved into a call that an item has passed", async () => {
  const { step, under } = editedRun();
  const lint = (wf) => step(wf, "lint");
  await under(listing(lint, waitForGo));
  const moved = (wf, key) => calling(lint)(wf, key).then(() => waitForGo(wf));
  await expect(under(listing(undefined, moved), upgrade)).rejects.toThrow("the same work again");
});

test("an added stage runs once, and never in a preview", async () => {
  const { done, under } = editedRun();
  await under(turns(["A"]));
  const edited = (wf) => wf.stage("lint", () => done.push("lint")).then(() => turns(["A"])(wf));
  await under(edited, { upgrade: true, dryRun: true });
  expect([(await under(edited, upgrade)).value, done]).toEqual(["re A", ["A", "lint"]]);
});

test.each([
  ["an upgrade", upgrade],
  ["a continue", { event: go }],
])(
  "a labelled list that is added in front of another leaves that one finished, in %s",
  async (_, way) => {
    const { done, step, under } = editedRun();
    const lint = (wf) =>
      wf.parallel(["a", "b"], (key) => step(wf, `lint-${key}`), { label: "lint" });
    const version = (before) => async (wf) => {
      await before?.(wf);
      await wf.parallel(["a", "b"], (key) => step(wf, `push-${key}`));
      await waitForGo(wf);
    };
    await under(version());
    expect((await under(version(lint), way)).ending.outcome).toBe("completed");
    expect(done).toEqual(["push-a", "push-b", "lint-a", "lint-b"]);
  },
);

test("an added step that throws holds the run, and the next upgrade tries it again", async () => {
  const { under } = editedRun();
  let tries = 0;
  const lint = () => (++tries === 1 ? Promise.reject(new Error("offline")) : undefined);
  const edited = (wf) => wf.step("lint", lint).then(() => turns(["A"])(wf));
  await under(turns(["A"]));
  expect((await under(edited, upgrade)).held?.next).toBe("awf upgrade flow/test");
  expect([(await under(edited, { upgrade: true })).value, tries]).toEqual(["re A", 2]);
});

test("a run whose failed item cancelled a waiting one can be upgraded", async () => {
  const { done, under } = editedRun();
  const version = (prompt) => async (wf) => {
    await say(wf, prompt);
    await wf.parallel(["1m", "1h"], async (rest) => {
      await wf.sleep("rest", rest);
      if (wf.attempt === 2) throw new Error("once");
    });
  };
  expect((await under(version("Old."))).ending.outcome).toBe("failed");
  expect([(await under(version("New."), { upgrade: true })).ending.outcome, done]).toEqual([
    "completed",
    ["Old."],
  ]);
});

test("a list with no label is told from an added one by its function, and from an edit of it", async () => {
  const { done, step, under } = editedRun();
  const keys = ["a", "b"];
  await under(async (wf) => {
    await wf.parallel(keys, (key) => step(wf, `push-${key}`));
    await waitForGo(wf);
  });
  await under(async (wf) => {
    await wf.parallel(keys, (key) => step(wf, `lint-${key}`));
    await wf.parallel(keys, (key) => step(wf, `push-${key}`));
    await waitForGo(wf);
  });
  const edited = async (wf) => {
    await wf.parallel(keys, (key) => step(wf, `lint-${key}`));
    await wf.parallel(keys, (name) => step(wf, `push-${name}`));
    await waitForGo(wf);
  };
  expect((await under(edited, { event: go })).ending.outcome).toBe("completed");
  expect(done).toEqual(["push-a", "push-b", "lint-a", "lint-b"]);
});
