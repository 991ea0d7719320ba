import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchRepository } from "@awf/git/test-support/scratch-repository";
import { answer } from "@awf/testing";
import { Moment, z } from "@awf/workflow";
import { describe, expect, test } from "vitest";
import {
  asks,
  asksThen,
  assume,
  flow,
  hoursOf,
  openIn,
  play,
  sideBySide,
  team,
} from "../test-support/assumptions.ts";

const events = { go: z.object({}) };
const go = (after) => [{ name: "go", data: {}, after }];
const turnOf = async (wf, key, cwd) => (await openIn(wf, key, cwd)).run({ prompt: "Look." });
const push = (wf) => wf.step("push", () => "pushed");
const silent = { lead: () => undefined };

test.each([
  ["a step", 8, (wf) => wf.step("push", () => 1)],
  ["an undoable step", 0, (wf) => wf.step("format", { undoable: true }, () => 1)],
  ["a command", 8, (wf, { tree }) => wf.exec("git push", { cwd: tree.cwd })],
  ["an undoable command", 0, (wf) => wf.exec("npm test", { undoable: true })],
  [
    "a command in an undoable step",
    0,
    (wf) => wf.step("a", { undoable: true }, () => wf.exec("ls")),
  ],
  ["a landing", 8, (wf, { tree }) => wf.land(tree, { onto: "main" })],
  [
    "an emit",
    8,
    (wf) =>
      wf.emit(
        flow(() => 1, { events, meta: { name: "other" } }),
        "id",
        "go",
        {},
      ),
  ],
  ["a turn in the worktree", 0, (wf, { tree }) => turnOf(wf, "reviewer", tree.cwd)],
  ["a turn outside it", 8, (wf) => turnOf(wf, "writer")],
  ["a step of an inner item", 8, (wf) => wf.parallel([1], () => wf.step("push", () => 1))],
  ["a sleep", 1, (wf) => wf.sleep("nap", "1h")],
  ["a post", 8, (_wf, { lead }) => lead.post("Done.")],
  ["the end of an inner stage", 0, (wf) => wf.stage("inner", () => 1)],
])("%s is over %i hours after the assumption", async (_what, hours, act) => {
  const run = await play(
    flow(async (wf) => {
      const elapsed = hoursOf(wf);
      await act(wf, await assume(wf));
      return elapsed();
    }),
    { exec: { "*": { stdout: "" } } },
  );
  expect(run.value).toBe(hours);
});

const ends = {
  return: () => 1,
  throw: () => Promise.reject(new Error("No good.")),
};
const branches = {
  item: (wf, code) => wf.parallel([1], () => code(wf)),
  stage: (wf, code) => wf.stage("work", () => code(wf)),
  child: (wf, code) => wf.call(flow(code)),
};
test.each(Object.keys(branches).flatMap((it) => Object.keys(ends).map((end) => [it, end])))(
  "the end of a %s by a %s waits",
  async (branch, end) => {
    const run = await play(
      flow(async (wf) => {
        const elapsed = hoursOf(wf);
        const code = (inner) => assume(inner).then(ends[end]);
        const how = await branches[branch](wf, code).then(
          () => "return",
          (error) => (error.message === "No good." ? "throw" : error.message),
        );
        return [how, elapsed()];
      }),
      { agents: { dev: asks, "flow/dev": asks } },
    );
    expect(run.value).toEqual([end, 8]);
  },
);

test.each(["item", "stage"])("`wf.stop` in a %s stops the run at the confirmation", async (it) => {
  const run = await play(
    flow((wf) => branches[it](wf, () => assume(wf).then(() => wf.stop("No.")))),
  );
  expect(run.ending).toMatchObject({ outcome: "stopped", reason: "No." });
  expect(run.inbox).toContainEqual(expect.objectContaining({ outcome: "confirmed" }));
});

test("`wf.stop` in a child waits, even if its code catches what that throws", async () => {
  const child = flow(async (wf) => {
    const { dev } = await assume(wf);
    try {
      wf.stop("No.");
    } catch {
      await dev.run({ prompt: "Go on all the same." });
    }
  });
  const run = await play(
    flow(async (wf) => {
      const elapsed = hoursOf(wf);
      return wf.call(child).catch((error) => [error.name, elapsed()]);
    }),
    { agents: { "flow/dev": asks }, park: true },
  );
  expect(run.value).toEqual(["ChildStoppedError", 8]);
  expect(run.turnsOf("flow/dev")).toHaveLength(1);
});

test("an overruling takes back a `wf.stop` that was waiting", async () => {
  const item = async (wf) => {
    const { outcome } = await (await team(wf)).dev.run({ prompt: "Tidy." });
    return outcome.value === "assumed" ? wf.stop("No.") : outcome.value;
  };
  const run = await play(
    flow((wf) => sideBySide(wf, () => item(wf))),
    {
      agents: { dev: [asks, answer("removed")] },
      participants: { lead: (it) => it.kind === "message" && it.reply("Remove", { after: "8h" }) },
    },
  );
  expect(run.value).toEqual(["removed"]);
});

test("`undoable` must be true or false", async () => {
  const run = await play(flow((wf) => wf.step("push", { undoable: "no" }, () => 1)));
  expect(run.ending.reason).toBe("The `undoable` of wf.step must be true or false.");
});

test("confirming a later assumption releases nothing while an earlier one is open", async () => {
  const delays = ["8h", "1h"];
  const run = await play(
    flow(async (wf) => {
      const elapsed = hoursOf(wf);
      const { dev } = await assume(wf);
      const { outcome } = await dev.run({ prompt: "And the docs." });
      await push(wf);
      return [outcome.value, elapsed()];
    }),
    {
      participants: {
        lead: (it) => it.kind === "message" && it.confirm({ after: delays.shift() }),
      },
    },
  );
  expect(run.value).toEqual(["assumed", 8]);
});

describe("another branch", () => {
  test.each([
    ["step", 1, (wf) => push(wf)],
    ["turn elsewhere", 1, (wf) => turnOf(wf, "writer")],
    ["turn in the worktree", 8, (wf, tree) => turnOf(wf, "writer", tree.cwd)],
    ["command there", 8, (wf, { cwd }) => wf.exec("ls", { cwd, undoable: true })],
    ["fork of the agent", 8, (_wf, _tree, dev) => dev.fork({ key: "copy" })],
    ["landing of it", 8, (wf, tree) => wf.land(tree, { onto: "main" })],
    ["worktree from main", 1, (wf) => wf.worktree("b", { base: "main" })],
    ["worktree from its git branch", 8, (wf, { branch }) => wf.worktree("b", { base: branch })],
    [
      "worktree from a commit of that",
      8,
      (wf, { branch }) => wf.worktree("b", { base: `refs/heads/${branch}~1` }),
    ],
    [
      "landing on its git branch",
      8,
      async (wf, { branch }) => wf.land(await wf.worktree("b"), { onto: branch }),
    ],
  ])("has its %s over after %i hours", async (_what, hours, act) => {
    const run = await play(
      flow(async (wf) => {
        const elapsed = hoursOf(wf);
        const { tree, dev } = await team(wf);
        const other = async () => {
          await wf.sleep("later", "1h");
          await act(wf, tree, dev);
          return elapsed();
        };
        return (await sideBySide(wf, () => dev.run({ prompt: "Tidy." }), other))[1];
      }),
      { exec: { ls: { stdout: "" } } },
    );
    expect(run.value).toBe(hours);
  });

  test("finds the files restored, once an overruling lets it in", async () => {
    const guess = (cwd) => join(cwd, "guess");
    const run = await play(
      flow(async (wf) => {
        const { tree, dev } = await team(wf);
        const other = () => wf.sleep("later", "1h").then(() => turnOf(wf, "writer", tree.cwd));
        return (await sideBySide(wf, () => dev.run({ prompt: "Tidy." }), other))[1].outcome.value;
      }),
      {
        cwd: scratchRepository().path,
        agents: {
          dev: [asksThen(({ cwd }) => writeFileSync(guess(cwd), "") ?? "kept"), answer("removed")],
          writer: answer(({ cwd }) => (existsSync(guess(cwd)) ? "the guess" : "restored")),
        },
        participants: {
          lead: (it) => it.kind === "message" && it.reply("Remove", { after: "8h" }),
        },
      },
    );
    expect(run.value).toBe("restored");
  });

  test("has no hook held up by a `wf.stop` that waits", async () => {
    const hours = [];
    await play(
      flow((wf) => {
        const elapsed = hoursOf(wf);
        const other = async () => {
          await wf.sleep("later", "1h");
          const writer = await openIn(wf, "writer");
          writer.hooks.on(Moment.STOP, () => wf.step("note", () => hours.push(elapsed())));
          await writer.run({ prompt: "Write.", timeout: "2h" });
        };
        return sideBySide(wf, () => assume(wf).then(() => wf.stop("No.")), other);
      }),
    );
    expect(hours).toEqual([1]);
  });

  test("waits outside the agent's queue, so the assuming branch's later turns go first", async () => {
    const run = await play(
      flow(async (wf) => {
        const { dev } = await team(wf);
        const say = (prompt) => dev.run({ prompt });
        const own = () =>
          say("first")
            .then(() => wf.sleep("nap", "2h"))
            .then(() => say("second"));
        await sideBySide(wf, own, () => wf.sleep("later", "1h").then(() => say("other")));
      }),
      { agents: { dev: [asks, answer("ok"), answer("ok")] } },
    );
    expect(run.turnsOf("dev").map(({ prompt }) => prompt)).toEqual(["first", "second", "other"]);
  });
});

describe("an event", () => {
  const race = (wf, more) => wf.race("wait", { go: wf.signal("go"), ...more });
  const timed = (code) =>
    flow(
      async (wf) => {
        const elapsed = hoursOf(wf);
        return [await code(wf), elapsed()];
      },
      { events },
    );
  const first = async (passes) => {
    for await (const { key } of passes) return key;
  };

  test.each([
    ["race", (wf) => race(wf).then(({ key }) => key)],
    ["receive", (wf) => wf.receive().then(([{ name }]) => name)],
    ["select", (wf) => first(wf.select({ go: wf.signal("go") }))],
  ])("is taken by %s only after the confirmation", async (_how, take) => {
    const run = await play(
      timed((wf) => assume(wf).then(() => take(wf))),
      { events: go("1h") },
    );
    expect(run.value).toEqual(["go", 8]);
  });

  test("waits in a race that began before the assumption", async () => {
    const both = async (wf) => (await Promise.all([race(wf), assume(wf)]))[0].key;
    expect((await play(timed(both), { events: go("1h") })).value).toEqual(["go", 8]);
  });

  test("loses to a timer or a turn meanwhile", async () => {
    const code = async (wf) => {
      const { dev } = await assume(wf);
      const late = await race(wf, { late: "2h" });
      return [late.key, (await race(wf, { turn: dev.start({ prompt: "More." }) })).key];
    };
    const agents = { dev: [asks, answer("ok")] };
    expect((await play(timed(code), { agents, events: go("1h") })).value).toEqual([
      ["late", "turn"],
      2,
    ]);
  });

  test("is not acknowledged while its pass rests on an assumption", async () => {
    let passes = 0;
    const loop = async (wf) => {
      for await (const { key } of wf.select({ go: wf.signal("go"), end: wf.timer("end", "2h") })) {
        if (key === "end") return key;
        passes++;
        await assume(wf);
      }
    };
    expect((await play(timed(loop), { events: go("1h") })).value).toEqual(["end", 9]);
    // The wake at the confirmation replays the pass.
    expect(passes).toBeGreaterThan(1);
  });
});

describe("a state that is set on an assumption", () => {
  const reading = (readerIsItem) =>
    flow(async (wf) => {
      const state = wf.state("api", "unknown");
      const writer = async () => {
        await assume(wf);
        await wf.stage("inner", () => state.set("kept"));
        return state.get();
      };
      const reader = async () => {
        await wf.sleep("a", "1h");
        const before = state.get();
        state.set("changed");
        await wf.sleep("b", "9h");
        return [before, state.get()];
      };
      if (readerIsItem) return sideBySide(wf, writer, reader);
      return Promise.all([sideBySide(wf, writer).then(([own]) => own), reader()]);
    });

  test.each([
    [true, false],
    [true, true],
    [false, false],
    [false, true],
  ])(
    "is read by others from its confirmation on (in an item: %s, parked: %s)",
    async (item, park) => {
      expect((await play(reading(item), { park })).value).toEqual(["kept", ["unknown", "kept"]]);
    },
  );

  test.each([false, true])("is dropped by an overruling (parked: %s)", async (park) => {
    const run = await play(
      flow(async (wf) => {
        const state = wf.state("api", "unknown");
        await sideBySide(wf, async () => {
          const { outcome } = await (await team(wf)).dev.run({ prompt: "Tidy." });
          if (outcome.value === "assumed") state.set("kept");
        });
        return state.get();
      }),
      {
        park,
        agents: { dev: [asks, answer("removed")] },
        participants: {
          lead: (it) => it.kind === "message" && it.reply("Remove", { after: "8h" }),
        },
      },
    );
    expect(run.value).toBe("unknown");
  });

  test("does not outlive its pass of the loop if the assumption has lapsed", async () => {
    const run = await play(
      flow(
        async (wf) => {
          const state = wf.state("api", "unknown");
          for await (const { key } of wf.select({
            go: wf.signal("go"),
            end: wf.timer("end", "5h"),
          })) {
            if (key === "end") return state.get();
            const guess = () => assume(wf).then(() => state.set("kept"));
            await wf.parallel([1], guess, { settle: true, timeout: "1h" });
          }
        },
        { events },
      ),
      { events: go("1h"), participants: silent },
    );
    expect(run.value).toBe("unknown");
  });
});

describe("an assumption lapses", () => {
  const lapsed = expect.objectContaining({ kind: "assumption-ended", outcome: "lapsed" });

  test.each([
    ["at its item's timeout", (wf) => wf.parallel([1], () => assume(wf), { timeout: "1h" })],
    [
      "when a sibling fails",
      (wf) => wf.parallel([0, 1], (n) => (n ? assume(wf) : wf.sleep("a", "1h").then(ends.throw))),
    ],
  ])("%s, and nobody may land its worktree", async (_when, fail) => {
    const run = await play(
      flow(async (wf) => {
        const tree = await wf.worktree("dev");
        await fail(wf).catch(() => undefined);
        return wf.land(tree, { onto: "main" }).catch((error) => error.message);
      }),
      { participants: silent },
    );
    expect(run.inbox).toContainEqual(lapsed);
    expect(run.value).toMatch(/^Nothing may rest on what dev assumed \("Keep"\)/);
  });

  test.each([
    ["step", (wf) => push(wf)],
    ["race", (wf) => wf.race("wait", { go: wf.signal("go") })],
  ])(
    "under a waiting %s, and fails the branch though the code catches that",
    async (_what, wait) => {
      const caught = [];
      const run = await play(
        flow(
          (wf) =>
            sideBySide(wf, async () => {
              const { lead } = await assume(wf);
              const release = wf.sleep("a", "1h").then(() => lead.release("on leave"));
              await Promise.all([release, wait(wf).catch((error) => caught.push(error.message))]);
              return "a guess";
            }),
          { events },
        ),
        { participants: silent },
      );
      expect(run.value[0]).toMatch(/closed with no answer: .*on leave/);
      expect(caught.at(-1)).toBe(run.value[0]);
    },
  );
});

describe("a run that waits only for confirmations", () => {
  const ticket = (edit = () => undefined) =>
    flow(async (wf) => {
      const { dev } = await assume(wf);
      await edit(wf);
      await dev.run({ prompt: "Test it." });
      return push(wf);
    });
  const parked = () =>
    play(ticket(), { park: true, participants: silent, agents: { dev: [asks, answer("ok")] } });

  test("parks, says why, and is not held by a replay or a preview", async () => {
    const earlier = await parked();
    const reason = "waiting for lead to confirm an assumption";
    expect(earlier.ending).toMatchObject({ outcome: "parked", reason });
    const preview = await play(ticket(), { earlier, dryRun: true, participants: silent });
    expect(preview.rewound).toEqual([]);
    const again = await play(ticket(), { earlier, participants: silent });
    expect(again.ending).toMatchObject({ outcome: "parked", reason });
    expect(again.prompts).toEqual([]);
  });

  test("takes an upgrade that adds an undoable step, and refuses one whose step would wait", async () => {
    const earlier = await parked();
    const upgrade = (undoable) =>
      play(
        ticket((wf) => wf.step("added", { undoable }, () => 1)),
        { earlier, upgrade: true, participants: silent },
      );
    await expect(upgrade(false)).rejects.toThrow("Answer that question, and then upgrade.");
    expect((await upgrade(true)).ending.reason).toContain("to confirm an assumption");
  });

  test("is held at its wake if the code has changed, and pushes nothing", async () => {
    const agents = { dev: [asks, answer("ok")] };
    const napping = (code) =>
      flow((wf) =>
        sideBySide(
          wf,
          () => code.run(wf),
          () => wf.sleep("nap", "1h"),
        ),
      );
    const earlier = await play(napping(ticket()), {
      agents,
      park: true,
      maxTimers: 0,
      participants: silent,
    });
    const run = await play(napping(ticket(push)), { earlier, wake: true, participants: silent });
    expect(run.held.why).toContain("at a point that the run has passed");
  });
});

test.each([false, true])(
  "an item frees its slot, and gets the next one (parked: %s)",
  async (park) => {
    const run = await play(
      flow((wf) => {
        const elapsed = hoursOf(wf);
        const item = async (key) => {
          if (key === "dev") await assume(wf).then(() => push(wf));
          const began = elapsed();
          await wf.sleep("work", "5h");
          return began;
        };
        return wf.parallel(["dev", "b", "c", "d"], item, { concurrency: 1 });
      }),
      { park },
    );
    expect(run.value).toEqual([10, 0, 5, 15]);
  },
);

test("an item keeps its slot while it has other work under way", async () => {
  const run = await play(
    flow((wf) => {
      const elapsed = hoursOf(wf);
      const busy = () => assume(wf).then(() => Promise.all([push(wf), wf.sleep("work", "3h")]));
      return wf.parallel([busy, elapsed], (code) => code(), { concurrency: 1 });
    }),
  );
  expect(run.value[1]).toBe(3);
});
