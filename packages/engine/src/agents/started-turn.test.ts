import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { answer, noAnswer, testWorkflow } from "@awf/testing";
import { defineWorkflow, ParticipantReply, tool, z } from "@awf/workflow";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { flow, gate, items, open, result, withBoss } from "../test-support/flows.ts";

const events = { closed: z.object({}), go: z.object({}), "owner:reply": ParticipantReply };
const define = (run) => defineWorkflow({ meta: { name: "flow" }, events, run });
const play = (run, options = {}) => testWorkflow(define(run), options);
const closed = (after) => ({ name: "closed", data: {}, after });
const go = (after) => ({ name: "go", data: {}, after });
const waitForGo = (wf) => wf.race("go", { go: wf.signal("go") });
const told = ({ outcome }) => outcome.value ?? `${outcome.kind}: ${outcome.reason}`;
const logs = (run) => run.logs.map(({ message }) => message);

const prompt = "Fix.";
const hang = noAnswer.hang();
const echo = answer((turn) => turn.prompt);
const asksBoss = answer(
  async ({ send }) => (await send("boss", "Which?", { awaitReply: true })).text,
);
const bossAfter = (after) => ({ boss: ({ asks, reply }) => asks && reply("This.", { after }) });

describe("a handle", () => {
  test("gives what `run` does, each time that it is awaited", async () => {
    const schema = z.object({ on: z.date() });
    const run = await play(
      async (wf) => {
        const [a] = await open(wf, "a");
        const fix = a.start({ prompt, schema });
        await waitForGo(wf);
        return [(await fix).outcome.value.on.getTime(), (await fix).outcome.kind, wf.attempt];
      },
      { agents: { a: [answer(schema, { on: new Date(5) })] }, events: [go("1h")] },
    );
    expect(run.value).toEqual([5, "answered", 2]);
  });

  test("lets the run park from whichever scope awaits it", async () => {
    const run = await play(
      async (wf) => {
        const { a } = await withBoss(wf);
        const fix = a.start({ prompt });
        return [await wf.stage("wait", async () => told(await fix)), wf.attempt];
      },
      { agents: { a: asksBoss }, participants: bossAfter("1d") },
    );
    expect(run.value).toEqual(["This.", 2]);
  });

  test("does not let the run park under code that is busy with something else", async () => {
    const run = await play(
      async (wf) => {
        const { a } = await withBoss(wf);
        const fix = a.start({ prompt });
        for (let n = 0; n < 30; n++) await readFile(import.meta.filename);
        wf.log(`read in attempt ${wf.attempt}`);
        return told(await fix);
      },
      { agents: { a: asksBoss }, participants: bossAfter("1d") },
    );
    expect([run.value, logs(run)[0]]).toEqual(["This.", "read in attempt 1"]);
  });

  test("outlives a scope that timed out while it awaited the turn", async () => {
    const run = await play(
      async (wf) => {
        const { a } = await withBoss(wf);
        const fix = a.start({ prompt });
        const early = wf.stage("wait", { timeout: "1h" }, async () => told(await fix));
        return [await early.catch(({ code }) => code), told(await fix)];
      },
      { agents: { a: asksBoss }, participants: bossAfter("1d") },
    );
    expect(run.value).toEqual(["timed-out", "This."]);
  });

  test("that is never awaited ends with its scope, and the log names its line", async () => {
    const run = await play(
      async (wf) => {
        const [a] = await open(wf, "a");
        await wf.stage("one", async () => {
          a.start({ prompt });
          await wf.sleep("a while", "1m");
        });
        return result(a);
      },
      { agents: { a: [hang, echo] } },
    );
    expect(run.value).toBe("Work.");
    expect(logs(run)).toEqual([
      expect.stringMatching(/^a\.start \(.*started-turn\.test\.ts:\d+\) was never awaited, so its/),
    ]);
  });

  test("that an item leaves behind is logged once, however often the run wakes", async () => {
    const run = await play(
      async (wf) => {
        await wf.parallel(["a"], async (key) => {
          (await open(wf, key))[0].start({ prompt });
          await wf.sleep("a while", "1m");
        });
        await waitForGo(wf);
        return wf.attempt;
      },
      { agents: { a: [hang] }, events: [go("1h")] },
    );
    expect([run.value, logs(run).length]).toEqual([2, 1]);
  });

  test("ends with its pass of the event loop, which no wake comes back to", async () => {
    const run = await play(
      async (wf) => {
        const [a] = await open(wf, "a");
        for await (const won of wf.select({ go: wf.signal("go"), closed: wf.signal("closed") })) {
          if (won.closed) return result(a);
          a.start({ prompt });
          await wf.sleep("a while", "1m");
        }
      },
      { agents: { a: [hang, echo] }, events: [go("1h"), closed("2h")] },
    );
    expect(run.value).toBe("Work.");
    expect(run.usage[0].outcome).toBe("cancelled");
    expect(logs(run)).toEqual([expect.stringContaining("was never awaited")]);
  });

  test("is refused at once for a wrong option", async () => {
    const run = await play(async (wf) => void (await open(wf, "a"))[0].start({ promt: "Fix." }));
    expect(run.ending.reason).toMatch(/a\.start.*promt/);
  });

  test("gives a later misuse to whoever awaits or races it, and else to the log", async () => {
    const run = await play(async (wf) => {
      const [a] = await open(wf, "a");
      const start = () => a.start({ prompt, files: ["missing.png"] });
      const [forgotten, awaited, raced] = [start(), start(), start()];
      const errors = [
        await awaited.catch((error) => error),
        await wf.race("fix", { raced, late: "1h" }).catch((error) => error),
      ];
      await forgotten.cancel();
      return errors.map(({ message }) => message);
    });
    expect(run.value).toEqual(Array(2).fill(expect.stringContaining("missing.png")));
    expect(logs(run)).toEqual([expect.stringMatching(/nothing awaited it: .*missing\.png/)]);
  });
});

describe("cancel", () => {
  test("stops a turn under way, keeps the first reason, and gives the same on a replay", async () => {
    const run = await play(
      async (wf) => {
        const [a] = await open(wf, "a");
        const fix = a.start({ prompt });
        await wf.sleep("a while", "1m");
        await Promise.all([fix.cancel("first"), fix.cancel("second")]);
        const next = await result(a);
        await waitForGo(wf);
        return [told(await fix), next, wf.attempt];
      },
      { agents: { a: [hang, echo] }, events: [go("1h")] },
    );
    expect(run.value).toEqual(["cancelled: first", "Work.", 2]);
  });

  test("takes a queued turn out of the queue, and leaves the others", async () => {
    const run = await play(
      async (wf) => {
        const { a } = await withBoss(wf);
        const turns = ["One.", "Two.", "Three."].map((prompt) => a.start({ prompt }));
        await turns[1].cancel();
        return (await Promise.all(turns)).map(told);
      },
      { agents: { a: [asksBoss, echo] }, participants: bossAfter("1d") },
    );
    expect(run.value).toEqual(["This.", "cancelled: cancelled by the workflow", "Three."]);
  });

  test("straight after `start` pays for no turn, and after the end changes nothing", async () => {
    const run = await play(
      async (wf) => {
        const [a] = await open(wf, "a");
        const early = a.start({ prompt });
        early.cancel("no need");
        const late = a.start({ prompt: "Late." });
        await late;
        await late.cancel();
        return [told(await early), told(await late)];
      },
      { agents: { a: [echo] } },
    );
    expect(run.value).toEqual(["cancelled: no need", "Late."]);
  });

  test("takes down the agent's question at the prompt", async () => {
    const asked = gate();
    const run = await play(
      async (wf) => {
        const [a] = await open(wf, "a");
        const signals = [];
        a.ask = (_question, context) => {
          signals.push(context.signal);
          asked.release();
          return new Promise(() => undefined);
        };
        const fix = a.start({ prompt });
        await asked.opened;
        await fix.cancel("never mind");
        return [told(await fix), signals[0].aborted];
      },
      { agents: { a: answer(async ({ ask }) => `${await ask("Which?")}`) } },
    );
    expect(run.value).toEqual(["cancelled: never mind", true]);
  });

  test("stops the check of a result, which then does not count", async () => {
    const checking = gate();
    const run = await play(
      async (wf) => {
        const [a] = await open(wf, "a");
        const fix = a.start({ prompt, check: "npm test" });
        await checking.opened;
        await fix.cancel("never mind");
        return [told(await fix), await result(a)];
      },
      { agents: { a: echo }, check: { a: () => new Promise(checking.release) } },
    );
    expect(run.value).toEqual(["cancelled: never mind", "Work."]);
  });

  test("ends a wait for a usage limit", async () => {
    const run = await play(
      async (wf) => {
        const [a] = await open(wf, "a");
        const fix = a.start({ prompt });
        await wf.sleep("a while", "1h");
        await fix.cancel("never mind");
        return [told(await fix), wf.attempt];
      },
      { agents: { a: [noAnswer.limited("5h")] }, onLimit: "wait" },
    );
    expect(run.value).toEqual(["cancelled: never mind", 2]);
  });

  test("can be awaited by a tool that the turn itself has called", async () => {
    const run = await play(
      async (wf) => {
        const quit = tool({ description: "Gives up.", handler: () => fix.cancel("it gave up") });
        const a = await wf.agents.open({ key: "a", runtime: "codex", tools: { quit } });
        const fix = a.start({ prompt });
        return told(await fix);
      },
      { agents: { a: answer((turn) => turn.tool("quit").then(() => hang)) } },
    );
    expect(run.value).toBe("cancelled: it gave up");
  });
});

describe("in a race", () => {
  test.each([
    ["a duration", () => "1h"],
    ["a timer", (wf) => wf.timer("limit", "1h")],
    ["a signal", (wf) => wf.signal("closed")],
    ["a reply", (wf) => wf.participants.connect({ key: "owner" })],
  ])("a turn beats %s or is cancelled by it, and a wake replays both", async (_, rivalOf) => {
    const run = await play(
      async (wf) => {
        const [a] = await open(wf, "a");
        const rival = await rivalOf(wf);
        const first = await wf.race("first", { quick: a.start({ prompt }), rival });
        const slow = a.start({ prompt });
        const second = await wf.race("second", { slow, rival });
        const next = await result(a);
        await waitForGo(wf);
        return [told(first.quick), second.key, told(await slow), next, wf.attempt];
      },
      {
        agents: { a: [echo, hang, echo] },
        events: [
          closed("1h"),
          { name: "owner:reply", data: { text: "No." }, after: "1h" },
          go("1d"),
        ],
      },
    );
    const lost = 'cancelled: it lost the race "second" to rival';
    expect(run.value).toEqual([prompt, "rival", lost, "Work.", 2]);
  });

  test("a turn that waits for a person parks the run, and loses its question with the race", async () => {
    const code = async (wf) => {
      const { a } = await withBoss(wf);
      const won = await wf.race("fix", { fix: a.start({ prompt }), closed: wf.signal("closed") });
      return [won.key, await result(a)];
    };
    const earlier = await play(code, { agents: { a: asksBoss } });
    expect(earlier.ending).toMatchObject({
      outcome: "parked",
      reason: "waiting for an answer from boss, fix or closed",
    });
    const run = await play(code, { earlier, wake: true, agents: { a: echo }, events: [closed()] });
    expect(run.value).toEqual(["closed", "Work."]);
    expect(items(run, "expired")).toMatchObject([{ participant: "boss", reason: "cancelled" }]);
  });

  test("a loser's check has no process left when the race returns", async () => {
    const cwd = await mkdtemp(join(tmpdir(), "raced-check-"));
    onTestFinished(() => rm(cwd, { recursive: true }));
    const pid = async () => Number(await readFile(join(cwd, "pid"), "utf8"));
    // Slow to stop, as a test runner that cleans up is.
    const check = "trap 'sleep 0.3; exit' TERM; echo $$ > pid; sleep 600 & wait";
    const run = await play(
      async (wf) => {
        const fix = (await open(wf, "a"))[0].start({ prompt, check });
        const shell = await wf.step("pid", () => vi.waitUntil(() => pid().catch(() => 0), 60_000));
        await wf.race("fix", { fix, now: "0s" });
        expect(() => process.kill(shell, 0)).toThrow("ESRCH");
        return told(await fix);
      },
      { cwd, agents: { a: [echo] } },
    );
    expect(run.value).toBe('cancelled: it lost the race "fix" to now');
  });

  test("of two turns, the first to end wins, whatever its outcome", async () => {
    const run = await play(
      async (wf) => {
        const [a, b] = await open(wf, "a", "b");
        const slow = a.start({ prompt });
        const won = await wf.race("fix", { slow, quick: b.start({ prompt }) });
        return [told(won.quick), (await slow).outcome.kind];
      },
      { agents: { a: hang, b: noAnswer.blocked("no access") } },
    );
    expect(run.value).toEqual(["blocked: no access", "cancelled"]);
  });

  test("of what was ready before the race, the earliest wins, and the rest is kept", async () => {
    const run = await play(
      async (wf) => {
        const [a] = await open(wf, "a");
        const [first, second] = [a.start({ prompt: "One." }), a.start({ prompt: "Two." })];
        await waitForGo(wf);
        const closed = wf.signal("closed");
        const keys = [];
        for (const branches of [
          { closed, second, first },
          { first },
          { second, closed },
          { second },
        ])
          keys.push((await wf.race("fix", branches)).key);
        return [keys, told(await second)];
      },
      { agents: { a: echo }, events: [{ name: "closed", data: {}, during: "a#2" }, go("1h")] },
    );
    expect(run.value).toEqual([["first", "first", "closed", "second"], "Two."]);
  });

  test("with `cancelLosers: false`, a turn goes on and can be raced again", async () => {
    const run = await play(
      async (wf) => {
        const { a } = await withBoss(wf);
        const fix = a.start({ prompt });
        for (let hours = 0; ; hours++) {
          const won = await wf.race("progress", { fix, hour: "1h" }, { cancelLosers: false });
          if (won.fix) return [told(won.fix), hours];
        }
      },
      { agents: { a: [asksBoss] }, participants: bossAfter("150m") },
    );
    expect(run.value).toEqual(["This.", 2]);
  });

  test("inside a stage or a pass of the event loop, a turn replays as it does outside", async () => {
    const run = await play(
      async (wf) => {
        const { a } = await withBoss(wf);
        const closed = wf.signal("closed");
        const fix = a.start({ prompt });
        const first = await wf.stage(
          "one",
          async () => (await wf.race("fix", { fix, closed })).key,
        );
        for await (const _ of wf.select({ go: wf.signal("go") })) {
          const won = await wf.race("fix", { again: a.start({ prompt }), closed });
          return [first, (await fix).outcome.kind, won.key];
        }
      },
      { agents: { a: [asksBoss, asksBoss] }, events: [closed("1h"), go("2h"), closed("3h")] },
    );
    expect(run.value).toEqual(["closed", "cancelled", "closed"]);
  });

  test("a child workflow races turns of its own, each time that it is called", async () => {
    const child = defineWorkflow({
      meta: { name: "child" },
      async run(wf) {
        const fix = (await open(wf, "a"))[0].start({ prompt });
        return (await wf.race("fix", { fix, late: "1h" })).key;
      },
    });
    const run = await play(
      async (wf) => {
        const keys = await wf.parallel(["x", "y"], (key) => wf.call(child, {}, { key }));
        await waitForGo(wf);
        return keys;
      },
      { agents: { "x/a": [hang], "y/a": [echo] }, events: [go("1d")] },
    );
    expect(run.value).toEqual(["late", "fix"]);
  });

  test.each([
    ["an agent", ({ a }) => ({ fix: a }), /is an agent.*agent\.start\(/],
    ["a run", ({ a }) => ({ fix: a.run({ prompt }) }), /is a promise.*agent\.start\(/],
    ["an awaited turn", async ({ a }) => ({ fix: await a.start({ prompt }) }), /no `await`/],
    ["a participant with no event", ({ boss }) => ({ boss }), /"boss:reply": ParticipantReply/],
    ["a participant alone", ({ boss }) => boss, /in an object, by name/],
    ["an agent alone", ({ a }) => a, /in an object, by name/],
    [
      "a turn of a finished stage",
      async ({ a }, wf) => {
        const branches = {};
        await wf.stage("one", () => void Object.assign(branches, { fix: a.start({ prompt }) }));
        return branches;
      },
      /started in another stage/,
    ],
  ])("%s is refused, with what to write", async (_, branchesOf, advice) => {
    const run = await play(async (wf) => wf.race("fix", await branchesOf(await withBoss(wf), wf)), {
      agents: { a: echo },
    });
    expect(run.ending.reason).toMatch(advice);
  });

  test("`select` refuses a turn, and points to `race`", async () => {
    const code = async (wf) => wf.select({ fix: (await open(wf, "a"))[0].start({ prompt }) });
    const run = await play(code, { agents: { a: echo } });
    expect(run.ending.reason).toMatch(/wf\.select cannot wait for.*give it to wf\.race/);
  });
});

describe("going on", () => {
  const racing =
    ({ words = prompt, key = "a", before = () => {}, after = () => {} } = {}) =>
    async (wf) => {
      const [a, b] = await open(wf, key, "b");
      await before(a);
      const fix = a.start({ prompt: words });
      const other = b.start({ prompt });
      const won = await wf.race("fix", { fix, other, closed: wf.signal("closed") });
      await after(wf, won);
      return [won.key, told(await fix)];
    };
  const fails = (_wf, won) => {
    throw new Error(`${won.key} won`);
  };

  test("--continue runs a race again, with its losers, if a turn that failed had won it", async () => {
    const agents = { a: noAnswer.failed(), b: hang };
    const earlier = await play(racing({ after: fails }), { agents });
    const run = await play(racing(), { earlier, agents: { a: hang, b: [echo] } });
    expect(run.value[0]).toBe("other");
  });

  test("--continue does the same for a winner whose prompt has changed", async () => {
    const earlier = await play(racing({ after: fails }), { agents: { a: echo, b: hang } });
    const run = await play(racing({ words: "Mend." }), {
      earlier,
      agents: { a: [hang], b: [hang] },
      events: [closed("1h")],
    });
    expect(run.value[0]).toBe("closed");
  });

  test("--continue keeps an event's win, and starts no loser again", async () => {
    const options = { agents: { "*": hang }, events: [closed("1h")] };
    const earlier = await play(racing({ after: fails }), options);
    const run = await play(racing(), { earlier });
    expect(run.value).toEqual(["closed", 'cancelled: it lost the race "fix" to closed']);
  });

  test("a retry races one item anew, and leaves the other", async () => {
    const code = (wf) =>
      wf.parallel(
        ["a", "b"],
        async (key) => {
          const [agent] = await open(wf, key);
          const won = await wf.race("fix", { fix: agent.start({ prompt }), late: "1h" });
          if (won.late) throw new Error("too slow");
          return told(won.fix);
        },
        { key: String, settle: true },
      );
    const earlier = await flow(code, { agents: { a: echo, b: hang } });
    const run = await flow(code, { earlier, retry: true, agents: { b: [answer("At last.")] } });
    expect(run.value.map(({ value }) => value)).toEqual([prompt, "At last."]);
  });

  test.each([
    ["is reworded", { words: "Mend." }, []],
    ["gets a turn before it", { before: (a) => result(a) }, [echo]],
  ])("a wake holds a run whose winner %s, and an upgrade keeps the win", async (_, edit, added) => {
    const first = await play(racing({ after: waitForGo }), { agents: { a: echo, b: hang } });
    const edited = racing({ ...edit, after: waitForGo });
    const earlier = await play(edited, { earlier: first, wake: true, events: [go()] });
    expect(earlier.held).toMatchObject({ code: "changed" });
    const run = await play(edited, { earlier, upgrade: true, agents: { a: added } });
    expect(run.value).toEqual(["fix", prompt]);
  });

  test("an upgrade is refused if it would give the win to a turn that never ran", async () => {
    const earlier = await play(racing({ after: waitForGo }), { agents: { a: echo, b: hang } });
    const upgrade = play(racing({ key: "c", after: waitForGo }), { earlier, upgrade: true });
    await expect(upgrade).rejects.toThrow("has never run");
  });

  test("an upgrade can put a turn that is waiting into a race", async () => {
    const earlier = await play(async (wf) => (await withBoss(wf)).a.run({ prompt }), {
      agents: { a: asksBoss },
    });
    const run = await play(
      async (wf) => {
        const fix = (await withBoss(wf)).a.start({ prompt });
        return (await wf.race("fix", { fix, closed: wf.signal("closed") })).key;
      },
      { earlier, upgrade: true, events: [closed("1h")] },
    );
    expect(run.value).toBe("closed");
  });
});
