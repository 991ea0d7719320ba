import { randomUUID } from "node:crypto";
import { defineWorkflow, ParticipantReply, z } from "@awf/workflow";
import { describe, expect, test } from "vitest";
import { answer, drillWorkflow, noAnswer } from "../index.ts";

const agents = { "*": answer(({ prompt }) => `re ${prompt}`) };
const drill = (run, options = {}, events = undefined) =>
  drillWorkflow(defineWorkflow({ meta: { name: "flow" }, events, run }), { agents, ...options });
const open = (wf, key = "dev", onLimit = "wait") =>
  wf.agents.open({ key, runtime: "codex", onLimit });
const say = async (agent, prompt) => (await agent.run({ prompt })).outcome.value;

/** A finding at the one line of its test that ends in the comment `here`. */
const here = (kind, message = "", advice = "") => ({
  kind,
  message: expect.stringContaining(message),
  advice: expect.stringContaining(advice),
  pass: expect.any(String),
  at: {
    file: import.meta.filename,
    line: expect.any(Number),
    text: expect.stringMatching(/\/\/ here$/),
  },
});

const TICKS = { tick: z.object({}), end: z.object({}) };
const ticks = ["tick", "tick", "end"].map((name) => ({ name, data: {} }));
const loop = (wf) => wf.select({ tick: wf.signal("tick"), end: wf.signal("end") });

describe("faults", () => {
  test.each([
    ["Date.now()", () => Date.now(), "wf.now()"],
    ["the year", () => new Date().getFullYear(), "wf.now()"],
    ["Math.random()", () => Math.random() < 0.5, "`Math.random()` at drill.test.ts:"],
    ["a random id", randomUUID, "wf.step"],
  ])("%s in a prompt", async (_name, read, advice) => {
    const report = await drill(async (wf) => {
      const dev = await open(wf);
      return (await dev.run({ prompt: `It is ${read()}.` })).outcome.value; // here
    });
    expect(report.faults).toEqual([
      here("prompt", "The prompt of turn #1 of dev has changed", advice),
    ]);
    expect(report.outcome).toBe("faults");
  });

  test.each([
    ["a rare draw", () => Math.random() < 0.002],
    ["a likely draw", () => Math.random() < 0.998],
    ["the time", (began) => Date.now() - began > 60_000],
  ])("a path that depends on %s", async (_name, chance) => {
    const { faults } = await drill(
      async (wf) => {
        if (chance(wf.now())) await wf.step("sample", () => 1); // here
        await wf.step("ship", () => 2);
      },
      { steps: { "*": 1 } },
    );
    expect(faults).toEqual([here("path", 'step "sample"')]);
  });

  test("the time in a command", async () => {
    const { faults } = await drill(
      async (wf) => {
        await wf.exec(["mkdir", `out-${Date.now()}`]); // here
      },
      { exec: { "*": {} } },
    );
    expect(faults).toEqual([here("path", "mkdir out-", "wf.now()")]);
  });

  test("the time in a worktree's key", async () => {
    const { faults } = await drill(async (wf) => {
      const { cwd } = await wf.worktree(`try-${Date.now()}`); // here
      await say(await wf.agents.open({ key: "dev", runtime: "codex", cwd }), "Go.");
    });
    expect(faults).toEqual([here("path", "the worktree try-")]);
  });

  test("a loop variable in a prompt, though the loop also reads the clock", async () => {
    const run = async (wf) => {
      const dev = await open(wf);
      let count = 0;
      for await (const won of loop(wf)) {
        if (won.end) break;
        wf.log(`At ${Date.now()}`);
        await dev.run({ prompt: `Tick ${++count}.` }); // here
      }
    };
    const { faults } = await drill(run, { events: ticks }, TICKS);
    expect(faults).toEqual([here("prompt", '"Tick 1."', "wf.state")]);
  });

  test("a loop variable in a post", async () => {
    const run = async (wf) => {
      const owner = await wf.participants.connect({ key: "owner" });
      let count = 0;
      for await (const won of loop(wf)) {
        if (won.end) break;
        await owner.post(`Tick ${++count}.`); // here
      }
    };
    const { faults } = await drill(run, { events: ticks }, TICKS);
    expect(faults).toEqual([here("prompt", '- "Tick 2."\n+ "Tick 1."')]);
  });

  test("a loop variable in the result", async () => {
    const run = async (wf) => {
      let count = 0;
      const events = loop(wf);
      for await (const won of events) if (won.end || !++count) break; // here
      return { count };
    };
    const { faults } = await drill(run, { events: ticks }, TICKS);
    expect(faults).toEqual([here("result", "at .count:\n- 2\n+ 1", "wf.state")]);
  });

  test("a variable that a stage sets", async () => {
    const { faults } = await drill(async (wf) => {
      const dev = await open(wf);
      let plan = "none";
      const makePlan = async () => {
        plan = await say(dev, "Plan.");
      };
      await wf.stage("plan", makePlan); // here
      await wf.sleep("pause", "1h");
      return plan;
    });
    expect(faults).toEqual([here("result", '- "re Plan."\n+ "none"', "Return the value")]);
  });

  test("a variable that a real step sets", async () => {
    const run = async (wf) => {
      let total = 0;
      await wf.step("count", () => void total++); // here
      return total;
    };
    expect((await drill(run, { realSteps: true })).faults).toEqual([here("result", "- 1\n+ 0")]);
  });

  test("the time in the result", async () => {
    const { faults } = await drill(async (wf) => {
      const began = Date.now(); // here
      await wf.sleep("pause", "1h");
      return { began };
    });
    expect(faults).toEqual([here("result", "at .began", "wf.now()")]);
  });

  test("a fault in a child is found once, at the child's line", async () => {
    const child = defineWorkflow({
      meta: { name: "child" },
      async run(wf) {
        const dev = await open(wf);
        await dev.run({ prompt: `Pick ${Math.random()}.` }); // here
      },
    });
    const { faults } = await drill((wf) =>
      wf.parallel(["a", "b"], (key) => wf.call(child, {}, { key })),
    );
    expect(faults).toEqual([here("prompt")]);
  });

  test("an error that is caught by a class which the step does not list", async () => {
    class NotFound extends Error {}
    const run = async (wf) => {
      await wf
        .step("fetch", () => 1)
        .catch((error) => {
          if (!(error instanceof NotFound)) throw error;
        });
      await wf.sleep("pause", "1h");
    };
    const { faults } = await drill(run, { steps: { fetch: () => Promise.reject(new NotFound()) } });
    expect(faults).toMatchObject([
      { kind: "path", message: expect.stringContaining("errors: [NotFound]") },
    ]);
  });

  test("a fault that only a missing answer leads to", async () => {
    const run = async (wf) => {
      const dev = await open(wf);
      if (await wf.agents.human("Go?", { suppress: true })) return;
      await dev.run({ prompt: `Nobody was there at ${Date.now()}.` }); // here
      await wf.sleep("pause", "1h");
    };
    const { faults } = await drill(run, { user: ["Yes."] });
    expect(faults).toEqual([{ ...here("prompt"), pass: "no answer to question 1" }]);
  });
});

describe("notes", () => {
  const asking = answer(
    async (turn) => (await turn.send("lead", "May I?", { awaitReply: true })).kind,
  );

  test.each([
    [undefined, [here("endless-wait", "turn #1 of dev", "timeout")]],
    ["1d", []],
  ])("a question on a route whose timeout is %s", async (timeout, notes) => {
    const run = async (wf) => {
      const [from, to] = [await open(wf), await wf.participants.connect({ key: "lead" })];
      await wf.messages.allow({ from, to, purpose: "Ask.", timeout });
      await from.run({ prompt: "Go." }); // here
    };
    const participants = { lead: (event) => event.asks && event.reply("Yes.") };
    const report = await drill(run, { agents: { dev: asking }, participants });
    expect(report).toMatchObject({ outcome: "passed", notes });
    expect(report.passes).toMatchObject({ park: 1, limit: 2, unanswered: 1 });
  });

  test("a request that an event answers", async () => {
    const run = async (wf) => {
      const owner = await wf.participants.connect({ key: "owner" });
      await wf.race("approval", { owner }); // here
    };
    const events = [{ name: "owner:reply", data: { text: "Yes." } }];
    const { notes } = await drill(run, { events }, { "owner:reply": ParticipantReply });
    expect(notes).toEqual([here("endless-wait", 'race "approval"', "wf.timer")]);
  });

  test("a workflow that never ends is drilled up to its last timer", async () => {
    const run = async (wf) => {
      for (;;) await wf.sleep("day", "1d"); // here
    };
    const report = await drill(run);
    expect(report).toMatchObject({ outcome: "passed", firstPass: "waiting" });
    expect(report.notes).toEqual([here("endless-wait", "last timer")]);
  });

  test.each([
    ["fail", [here("limit", "usage limit is reached", 'onLimit: "wait"')]],
    ["wait", []],
  ])("a usage limit under onLimit %s", async (onLimit, notes) => {
    const report = await drill(async (wf) => {
      const dev = await open(wf, "dev", onLimit);
      for (const prompt of ["One.", "Two."]) {
        const { outcome } = await dev.run({ prompt }); // here
        if (!outcome.answered) wf.stop(outcome.reason);
      }
    });
    expect(report).toMatchObject({ outcome: "passed", notes });
  });

  test("a missing answer that fails the run", async () => {
    const run = async (wf) => {
      await wf.agents.human("Go?"); // here
    };
    expect((await drill(run, { user: ["Yes."] })).notes).toEqual([
      here("unanswered", "Nobody answered"),
    ]);
  });

  test("a loop that only a missing answer starts is cut short", async () => {
    const run = async (wf) => {
      if (await wf.agents.human("Go?", { suppress: true })) return;
      for (;;) await wf.step("poll", () => false); // here
    };
    const { notes } = await drill(run, { user: ["Yes."], steps: { poll: false } });
    expect(notes).toEqual([here("not-covered", "endless loop")]);
  });

  test("a step that only a later pass reaches is not covered, even with realSteps", async () => {
    let alarms = 0;
    const run = async (wf) => {
      if (await say(await open(wf, "dev", "fail"), "Go.")) return;
      await wf.step("alarm", () => alarms++); // here
    };
    const report = await drill(run, { realSteps: true });
    expect(report).toMatchObject({ outcome: "passed", notes: [here("not-covered", '"alarm"')] });
    expect(alarms).toBe(0);
  });
});

describe("a first pass that does not work", () => {
  test("a step with no script does not run, though the code catches the error", async () => {
    let pushes = 0;
    const report = await drill(async (wf) => {
      await wf.step("push", () => pushes++).catch(() => undefined); // here
    });
    expect(report.outcome).toBe("incomplete");
    expect(report.faults).toEqual([here("not-covered", "", 'steps: { "push": undefined }')]);
    expect(pushes).toBe(0);
  });

  test("an agent with no script", async () => {
    const run = async (wf) => {
      const dev = await open(wf);
      await dev.run({ prompt: "Go." }); // here
    };
    expect((await drill(run, { agents: {} })).faults).toEqual([here("not-covered", "dev, turn 1")]);
  });

  test("a throw", async () => {
    const report = await drill(() => {
      throw new Error("no luck"); // here
    });
    expect(report).toMatchObject({ outcome: "incomplete", faults: [here("failed", "no luck")] });
  });

  test("a loop with no end", async () => {
    const run = async (wf) => {
      for (;;) await wf.step("poll", () => false);
    };
    const { faults } = await drill(run, { steps: { poll: false } });
    expect(faults).toMatchObject([{ kind: "failed", message: expect.stringContaining("endless") }]);
  });

  test("a list that is not used up", async () => {
    const { faults } = await drill(() => 1, { agents: { dev: [answer("Done.")] } });
    expect(faults).toMatchObject([
      { kind: "failed", message: expect.stringContaining("never came") },
    ]);
  });

  test.each([
    [{ earlier: {} }, "earlier"],
    [{ realSteps: "yes" }, "true or false"],
    [{ args: { size: 1 } }, 'no argument "size"'],
  ])("%j is refused", async (options, message) => {
    await expect(drill(() => 1, options)).rejects.toThrow(message);
  });
});

describe("no false faults", () => {
  const expectClean = (report) => {
    expect(report.faults).toEqual([]);
    expect(report.notes.filter(({ kind }) => kind === "not-covered")).toEqual([]);
  };

  test("from strict lists, with a retry, a nudge, failed checks and conflicts", async () => {
    const run = async (wf) => {
      const tree = await wf.worktree("work");
      const dev = await wf.agents.open({
        key: "dev",
        runtime: "codex",
        cwd: tree.cwd,
        onLimit: "wait",
      });
      const { outcome } = await dev.run({ prompt: "Go.", check: "make" });
      const outputs = [(await wf.exec("ls")).stdout, (await wf.exec("ls")).stdout];
      const landing = await wf.land(tree, { onto: "main", message: "Work", fixWith: dev });
      return [
        outcome.value,
        outputs,
        landing.landed,
        await wf.agents.human("Good?", { suppress: true }),
      ];
    };
    const nudged = answer(({ nudge, failedCheck }) =>
      nudge || failedCheck ? "Done." : noAnswer.silent(),
    );
    const report = await drill(run, {
      agents: {
        dev: [noAnswer.failed({ retryable: true }), nudged, answer("One."), answer("Two.")],
      },
      check: { dev: [{ ok: false, output: "red" }, { ok: true }] },
      exec: { ls: [{ stdout: "a" }, { stdout: "b" }] },
      land: { work: [{ conflict: ["a"] }, { conflict: ["b"] }, { landed: true }] },
      user: ["Yes."],
    });
    expectClean(report);
  });

  test("from scripts that count their calls", async () => {
    let count = 0;
    const replies = ["Yes."];
    const run = async (wf) => {
      const [dev, peer] = [await open(wf), await open(wf, "peer")];
      const lead = await wf.participants.connect({ key: "lead" });
      for (const to of [peer, lead]) await wf.messages.allow({ from: dev, to, purpose: "Ask." });
      return [await say(dev, "One."), await say(dev, "Two."), await wf.step("next", () => 0)];
    };
    const dev = answer(async (turn) => {
      if (count++ > 0) return `Call ${count}.`;
      const first = await turn.send("peer", "How?", { awaitReply: true });
      return `${first.text} ${(await turn.send("lead", "May I?", { awaitReply: true })).text}`;
    });
    const report = await drill(run, {
      agents: { dev },
      messages: { peer: (message) => message.reply(`Way ${count++}.`) },
      participants: { lead: (event) => event.asks && event.reply(replies.shift()) },
      steps: { next: () => count++ },
    });
    expectClean(report);
  });

  test("from a state that a real step sets, in a child too", async () => {
    let calls = 0;
    const count = async (wf) => {
      const total = wf.state("a/total", 0);
      await wf.step("count", () => {
        total.set(++calls);
        total.set(total.get() * 10);
      });
      return say(await open(wf), `There are ${total.get()}.`);
    };
    const child = defineWorkflow({ meta: { name: "child" }, run: count });
    const run = async (wf) => [await count(wf), await wf.call(child, {}, { key: "inner" })];
    expect(await drill(run, { realSteps: true })).toMatchObject({ faults: [], notes: [] });
    expect(calls).toBe(2);
  });

  test("from strict lists for the work in a tool, which a crash makes the agent call again", async () => {
    const run = async (wf) => {
      const handler = async () => [await wf.step("pick", () => 0), (await wf.exec("ls")).stdout];
      const tools = { look: { description: "Looks.", handler } };
      return say(
        await wf.agents.open({ key: "dev", runtime: "codex", onLimit: "wait", tools }),
        "Go.",
      );
    };
    const report = await drill(run, {
      agents: {
        dev: answer(async ({ tool }) => JSON.stringify([await tool("look"), await tool("look")])),
      },
      steps: { pick: [1, 2] },
      exec: { ls: [{ stdout: "a" }, { stdout: "b" }] },
    });
    expect(report).toMatchObject({ faults: [], notes: [] });
  });

  test("from the order in which items finish", async () => {
    const run = async (wf) => {
      const shared = await open(wf, "shared");
      const finished = [];
      const seen = wf.state("seen", 0);
      const answers = await wf.parallel(["a", "b", "c"], async (key) => {
        if (key === "a") await say(await open(wf, key), "First this.");
        const said = await say(shared, `Do ${key}.`);
        seen.set(seen.get() + 1);
        finished.push(key);
        return [said, seen.get()];
      });
      return { answers, finished };
    };
    expectClean(
      await drill(run, { agents: { ...agents, shared: ["x", "y", "z"].map((it) => answer(it)) } }),
    );
  });

  test("from a time that is recorded, posted or only sets a timer", async () => {
    const run = async (wf) => {
      const owner = await wf.participants.connect({ key: "owner" });
      await owner.post(`Begun at ${new Date().toISOString()}, as ${randomUUID()}.`);
      const id = await wf.step("id", () => Math.random());
      await say(await open(wf), `It is ${wf.now()}, for ${id}.`);
      const deadline = wf.timer("deadline", new Date(Date.now() + 3_600_000));
      return (await wf.race("end", { deadline, end: wf.signal("end") })).key;
    };
    const events = [{ name: "end", data: {}, after: "1d" }];
    expectClean(await drill(run, { events, realSteps: true }, TICKS));
  });
});

test("only the workflow's code sees another time, and the globals are left as they were", async () => {
  const before = [Date, Date.now, Math.random];
  const began = Date.now();
  const times = [];
  const run = async (wf) => {
    await wf.sleep("pause", "30d");
    await wf.step("real", () => void times.push(Date.now()));
    await say(await open(wf), "Go.");
    return new Date() instanceof before[0];
  };
  const dev = answer(() => String(times.push(Date.now())));
  const drills = [
    drill(run, { agents: { dev }, realSteps: true }),
    drill(() => 1, { args: { no: 1 } }),
  ];
  const [{ value }] = await Promise.allSettled(drills);

  expect(value.faults).toEqual([]);
  expect(times.filter((time) => time < began || time > Date.now())).toEqual([]);
  expect([Date, Date.now, Math.random]).toEqual(before);
});
