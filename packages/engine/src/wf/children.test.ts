import { answer, noAnswer } from "@awf/testing";
import { ChildStoppedError, tool, z } from "@awf/workflow";
import { describe, expect, test } from "vitest";
import { call, child } from "../test-support/children.ts";
import { editedRun, go, ping, say } from "../test-support/edits.ts";
import { ask, flow, gate, items, open, pair, result, withBoss } from "../test-support/flows.ts";

const review = child(
  async (wf, { area, rounds }) => {
    const [reviewer] = await open(wf, "reviewer");
    const notes = await wf.stage("read", () => result(reviewer, { prompt: `Read ${area}.` }));
    await wf.stage("judge", () => result(reviewer, { prompt: `Judge ${area}.` }));
    return { notes, rounds, key: reviewer.key, id: reviewer.id };
  },
  { meta: { name: "review" }, args: z.object({ area: z.string(), rounds: z.number().default(1) }) },
);
const agents = { "*": answer(({ prompt }) => `re ${prompt}`) };
const names = (run) => run.stages.map(({ stage }) => stage);

describe("names", () => {
  test("calls run side by side, each with stages and agents of its own", async () => {
    const areas = ["a", "b", "c"];
    const run = await flow(
      (wf) =>
        wf.stage("read", () =>
          wf.parallel(areas, (area) => wf.call(review, { area }, { key: area })),
        ),
      { agents },
    );
    expect(run.value).toEqual(
      areas.map((it) => ({
        notes: `re Read ${it}.`,
        rounds: 1,
        key: "reviewer",
        id: `${it}/reviewer`,
      })),
    );
    expect(names(run).slice(0, 4)).toEqual(["read", "a/read", "b/read", "c/read"]);
    expect(run.stages.every(({ result }) => result.ok)).toBe(true);
    expect(run.turnsOf("b/reviewer").map(({ stage }) => stage)).toEqual(["b/read", "b/judge"]);
  });

  test("the key is by default the child's name, and a nested call's follows its parent's", async () => {
    const run = await flow((wf) => call(wf, "outer", (wf) => wf.call(review, { area: "x" })), {
      agents,
    });
    expect(run.value.id).toBe("outer/review/reviewer");
  });

  test("state, worktrees and forks are each child's own", async () => {
    const work = async (wf) => {
      const count = wf.state("count", 0);
      count.set(count.get() + 1);
      const [a] = await open(wf, "a");
      const copy = await a.fork({ key: "copy" });
      return [count.get(), copy.id, (await wf.worktree("tree")).path];
    };
    const run = await flow(async (wf) => [
      await work(wf),
      await call(wf, "x", work),
      await call(wf, "y", work),
    ]);
    expect(run.value.map(([count, id]) => [count, id])).toEqual([
      [1, "copy"],
      [1, "x/copy"],
      [1, "y/copy"],
    ]);
    expect(new Set(run.value.map(([, , path]) => path)).size).toBe(3);
  });

  test("`child.run(wf, args)` still uses the caller's names", async () => {
    const run = await flow((wf) => review.run(wf, { area: "x", rounds: 2 }), { agents });
    expect([run.value.id, names(run)]).toEqual(["reviewer", ["read", "judge"]]);
  });

  test("each pass of an event loop may use a key again, and gets no earlier pass's stage", async () => {
    const { under, done } = editedRun();
    const run = await under(
      async (wf) => {
        for await (const { ping } of wf.select({ ping: wf.signal("ping") })) {
          await wf.call(review, { area: `${ping.data.n}` });
          if (ping.data.n === 3) break;
        }
      },
      { events: [ping(1), ping(2), ping(3, "1h")] },
    );
    expect(run.ending.outcome).toBe("completed");
    expect(done).toEqual([1, 2, 3].flatMap((n) => [`Read ${n}.`, `Judge ${n}.`]));
  });
});

const idle = child(() => undefined);
const endless = child((wf) => wf.call(endless));
const inChild = (run) => (wf) => call(wf, "x", run);

test.each([
  ["a bad arg", (wf) => wf.call(review, { area: 1 }), /args of call review do not fit.*area/],
  ["an unknown arg", (wf) => wf.call(review, { area: "a", key: "a" }), /has no argument "key"/],
  ["a key in place of args", (wf) => wf.call(idle, "a"), /must be an object. Its key goes third/],
  [
    "a child whose args are no object",
    (wf) => wf.call({ ...review, args: z.string() }, "a"),
    /cannot run review.*must be a z.object/,
  ],
  ["a child that calls itself without end", (wf) => wf.call(endless), /may nest 32 deep/],
  ["a bad key", (wf) => call(wf, "a/b", () => 1), /"a\/b" cannot be the key of a call/],
  ["an unknown option", (wf) => wf.call(idle, {}, { id: "a" }), /has no option "id"/],
  ["a file", (wf) => wf.call("./review.ts"), /takes a workflow first/],
  ["a key twice", (wf) => wf.call(idle).then(() => wf.call(idle)), /already has the key "child"/],
  ["a key twice at once", (wf) => wf.parallel([1, 2], () => wf.call(idle)), /already has the key/],
  ["events", (wf) => wf.call({ ...idle, events: { go: z.object({}) } }), /with wf.emit/],
  ["a value that is no JSON", inChild(() => new Map()), /value of call x must be JSON/],
  ["wf.signal", inChild((wf) => wf.signal("go")), /child x cannot use wf.signal/],
  ["wf.receive", inChild((wf) => wf.receive()), /child x cannot use wf.receive/],
  ["wf.select", inChild((wf) => wf.select({})), /child x cannot use wf.select/],
  [
    "two stages of one child at once",
    inChild((wf) => wf.stage("a", () => wf.stage("b", () => 1))),
    /Stage x\/b cannot start while stage x\/a runs/,
  ],
])("%s is refused", async (_what, code, message) => {
  expect((await flow(code)).ending).toMatchObject({
    outcome: "failed",
    reason: expect.stringMatching(message),
  });
});

describe("messages", () => {
  test("a child's agents know each other by their short names", async () => {
    const talk = async (wf) => result((await pair(wf)).a);
    const run = await flow((wf) => wf.parallel(["x", "y"], (key) => call(wf, key, talk)), {
      agents: { "*/a": answer((turn) => ask(turn, "b")) },
      messages: { "*/b": ({ from, reply }, { agent }) => reply(`${agent} to ${from}`) },
    });
    expect(run.value).toEqual(["x/b to a", "y/b to a"]);
  });

  test("an agent that is handed over outlives the call, and is told from one of the same name", async () => {
    const run = await flow(
      async (wf) => {
        const [lead] = await open(wf, "b");
        const talk = async (wf, { lead }) => {
          const { a } = await pair(wf);
          await wf.messages.allow({ from: a, to: lead, purpose: "Lead." });
          return result(a);
        };
        return [await call(wf, "x", talk, { lead }), await result(lead)];
      },
      {
        agents: {
          "x/a": answer(async (turn) => `${await ask(turn, "b")}, ${await ask(turn, "/b")}`),
          b: answer(async (turn) => (await turn.send("x/a", "Still there?")).code),
        },
        messages: { "*": ({ from, reply }, { agent }) => reply(`${agent} to ${from}`) },
      },
    );
    expect(run.value).toEqual(["x/b to a, b to x/a", "peer-stopped"]);
  });

  test("a participant is shared, and a child's route to it closes with the call", async () => {
    const asking = async (wf) => result((await withBoss(wf)).a);
    const run = await flow(
      async (wf) => {
        const answers = await wf.parallel(["x", "y"], (key) => call(wf, key, asking));
        await wf.sleep("later", "1h");
        return answers;
      },
      {
        agents: { "*": answer((turn) => ask(turn, "boss")) },
        participants: { boss: (it) => it.asks && it.reply(`Yes, ${it.from}.`) },
      },
    );
    expect(run.value).toEqual(["Yes, x/a.", "Yes, y/a."]);
    expect(items(run, "route").flatMap(({ reason }) => reason ?? [])).toEqual([
      "call x ended",
      "call y ended",
    ]);
  });

  test("a call waits for a question that its agent left open", async () => {
    const run = await flow(
      async (wf) => {
        const before = wf.now();
        await call(wf, "x", async (wf) => result((await withBoss(wf)).a));
        return wf.now() - before;
      },
      {
        park: true,
        agents: {
          "x/a": answer((turn) => {
            void turn.send("boss", "Later?", { awaitReply: true });
            return "done";
          }),
        },
        messages: { "x/a": () => undefined },
        participants: { boss: (it) => it.asks && it.reply("Yes.", { after: "2h" }) },
      },
    );
    expect(run.value).toBe(7_200_000);
    expect(run.turnsOf("x/a").at(-1).messages).toMatchObject([{ text: "Yes." }]);
  });

  test("a stage does not wait for the messages of another child", async () => {
    const { opened, release } = gate();
    const talk = (wf) => wf.stage("s", async () => result((await pair(wf)).a));
    const run = await flow(
      (wf) =>
        Promise.all([
          call(wf, "slow", talk),
          call(wf, "quick", (wf) => wf.stage("s", () => say(wf, "Go."))).then(release),
        ]),
      {
        agents: { "slow/a": answer(async (turn) => (await turn.send("b", "Hi.")).kind), ...agents },
        messages: { "slow/b": () => opened },
      },
    );
    expect(run.value[0]).toBe("sent");
    expect(run.turnsOf("slow/b")).toMatchObject([{ stage: "slow/s" }]);
  });

  test("two calls cannot share a route that one of them would close", async () => {
    const run = await flow(async (wf) => {
      const [a, b] = await open(wf, "a", "b");
      const grant = async (wf) => {
        await wf.messages.allow({ between: [a, b], purpose: "Talk." });
        await wf.sleep("a while", "1h");
      };
      await wf.parallel(["x", "y"], (key) => call(wf, key, grant));
    });
    expect(run.ending.reason).toMatch(/route that closes with the call x. Grant it once/);
  });
});

describe("wf.stop in a child", () => {
  test("rejects the call, even if the child catches it, and does so again after a wake", async () => {
    const run = await flow(
      async (wf) => {
        const stopping = async (wf) => {
          await wf
            .parallel(["stops", "hangs"], async (key) => {
              await say(wf, "Go.", key);
              wf.stop("nothing to do");
            })
            .catch(() => undefined);
          return "went on";
        };
        const error = await call(wf, "x", stopping).catch((error) => error);
        await wf.sleep("later", "1d");
        return [error instanceof ChildStoppedError, error.key, error.reason, wf.attempt];
      },
      { park: true, agents: { "x/stops": [answer("ok")], "x/hangs": noAnswer.hang() } },
    );
    expect(run.value).toEqual([true, "x", "nothing to do", 2]);
  });

  test("ends the turn whose tool called it", async () => {
    const giving = async (wf) => {
      const quit = tool({ description: "Gives up.", handler: () => wf.stop("no way") });
      return result(await wf.agents.open({ key: "a", runtime: "codex", tools: { quit } }));
    };
    const run = await flow((wf) => call(wf, "x", giving).catch(({ reason }) => reason), {
      agents: { "x/a": answer(async (turn) => (await turn.tool("quit")).kind) },
    });
    expect(run.value).toBe("no way");
  });

  test("fails a parent that does not catch it, in the child's stage", async () => {
    const run = await flow(inChild((wf) => wf.stage("check", () => wf.stop("no"))));
    expect(run.ending).toEqual({
      outcome: "failed",
      reason: "The child x stopped: no",
      stage: "x/check",
    });
  });
});

test("the timeout of a stage around a call ends the child's turn, and a wake agrees", async () => {
  const run = await flow(
    async (wf) => {
      const slow = inChild((wf) => wf.stage("slow", () => say(wf, "Go.")));
      const { code } = await wf.stage("limit", { timeout: "1m" }, () => slow(wf)).catch((e) => e);
      await wf.sleep("later", "1d");
      return [code, wf.attempt];
    },
    { park: true, agents: { "x/a": [noAnswer.hang()] } },
  );
  expect(run.value).toEqual(["timed-out", 2]);
});

test("a child races its agent's turn against a time", async () => {
  const racing = async (wf) => {
    const [a] = await open(wf, "a");
    const { key } = await wf.race("fix", { turn: a.start({ prompt: "Go." }), late: "1m" });
    await wf.sleep("later", "1d");
    return key;
  };
  const run = await flow(inChild(racing), { park: true, agents: { "x/a": [noAnswer.hang()] } });
  expect(run.value).toBe("late");
});

test("a child waits for a time, or for a signal that it is handed, and the run parks", async () => {
  const waiting = (wf, { signal }) =>
    wf.stage("wait", async () => {
      await wf.sleep("nap", "1h");
      return (await wf.race("approval", { signal, late: "1d" })).key;
    });
  const { under } = editedRun();
  const code = (wf) => call(wf, "x", waiting, { signal: wf.signal("go") });
  const run = await under(code, { events: [{ ...go, after: "2h" }] });
  expect(run.value).toBe("signal");
  expect(run.stages.map(({ attempt }) => attempt)).toEqual([1, 2, 3]);
});
