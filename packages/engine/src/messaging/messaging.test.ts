import { answer, noAnswer } from "@awf/testing";
import { describe, expect, test } from "vitest";
import { ask, flow, gate, open, pair, result } from "../test-support/flows.ts";

const askB = answer((turn) => ask(turn, "b"));
const replies = (text) => (message) => message.reply(text);
const runA = (terms, options) => async (wf) => result((await pair(wf, terms)).a, options);

describe("granting", () => {
  const purpose = "Talk.";
  const rejection = async (grant) => {
    const run = await flow(async (wf) => {
      const [a, b] = await open(wf, "a", "b");
      await grant(wf.messages.allow, a, b, wf);
    });
    return run.ending.reason;
  };

  test.each([
    ["to itself", (allow, a) => allow({ from: a, to: a, purpose })],
    [
      "not an agent that this workflow opened",
      (allow, a) => allow({ from: a, to: { key: "b" }, purpose }),
    ],
    ["has stopped", (allow, a, b) => b.close().then(() => allow({ from: a, to: b, purpose }))],
    ["needs a `purpose`", (allow, a, b) => allow({ from: a, to: b })],
    ["one line", (allow, a, b) => allow({ from: a, to: b, purpose: "one\ntwo" })],
    ["200 characters", (allow, a, b) => allow({ from: a, to: b, purpose: "x".repeat(201) })],
    ["whole number", (allow, a, b) => allow({ from: a, to: b, purpose, maxMessages: 0 })],
    ["either { from, to }", (allow, a, b) => allow({ from: a, between: [a, b], purpose })],
    [
      "a different open route",
      (allow, a, b) =>
        allow({ from: a, to: b, purpose }).then(() => allow({ from: b, to: a, purpose })),
    ],
  ])("allow rejects: %s", async (reason, grant) => {
    expect(await rejection(grant)).toContain(reason);
  });

  test("the same grant again, in either order, does not reset the route's count", async () => {
    const run = await flow(
      async (wf) => {
        const { a, b } = await pair(wf, { both: true, maxMessages: 2 });
        const first = await result(a);
        await wf.messages.allow({ between: [b, a], purpose, maxMessages: 2 });
        return [first, await result(a)];
      },
      { agents: { a: askB }, messages: { b: replies("yes") } },
    );
    expect(run.value).toEqual(["yes", "limit"]);
  });

  test("a cap over 40 is lowered to 40", async () => {
    const run = await flow(runA({ maxMessages: 500 }), {
      agents: {
        a: answer(async (turn) => {
          while ((await ask(turn, "b")) === "yes");
          return "done";
        }),
      },
      messages: { b: replies("yes") },
    });
    expect(run.messagesOf("a").length + run.messagesOf("b").length).toBe(40);
  });

  test("a stage waits for its messages, then closes its route, which a later stage can grant anew", async () => {
    const order = [];
    const run = await flow(
      async (wf) => {
        const [a] = await open(wf, "a");
        await wf.stage("one", () => runA()(wf));
        order.push("stage over");
        return [await result(a), await wf.stage("two", () => runA({ both: true })(wf))];
      },
      {
        agents: { a: answer(async (turn) => (await turn.send("b", "FYI")).code ?? "sent") },
        messages: { b: () => new Promise(setImmediate).then(() => order.push("read")) },
      },
    );
    expect(run.value).toEqual(["closed", "sent"]);
    expect(order).toEqual(["read", "stage over", "read"]);
  });
});

describe("delivery", () => {
  test("an agent that nobody asks never has a turn", async () => {
    const run = await flow(runA(), { agents: { a: answer("alone") } });
    expect(run.usage.map(({ agent }) => agent)).toEqual(["a"]);
  });

  test("a question starts a turn with a cause, and the asker's turns are one operation", async () => {
    const run = await flow(async (wf) => [await runA()(wf), wf.usage()], {
      agents: { a: askB },
      messages: { b: replies("The queue.") },
    });
    expect(run.value[0]).toBe("The queue.");
    expect(run.value[1].map(({ agent, cause }) => [agent, cause])).toEqual([
      ["a", undefined],
      ["b", { message: { from: "a" } }],
    ]);
  });

  test("a busy agent reads a question when its turn ends", async () => {
    const sent = gate();
    const run = await flow(
      async (wf) => {
        const { a, b } = await pair(wf);
        return Promise.all([result(b), result(a)]);
      },
      {
        agents: {
          b: answer((turn) => sent.opened.then(() => `saw ${turn.messages.length}`)),
          a: answer(async (turn) => {
            const reply = ask(turn, "b");
            await turn.send("b", "Also this.").then(sent.release);
            return reply;
          }),
        },
        messages: { b: (message) => message.asks && message.reply("later") },
      },
    );
    expect(run.value).toEqual(["saw 0", "later"]);
    expect(run.turnsOf("b")[1].messages.map(({ text }) => text)).toEqual(["Which?", "Also this."]);
  });

  test("a reply can ask back, even on a one-way route", async () => {
    const run = await flow(runA(), {
      agents: {
        a: answer(async (turn) => {
          const back = await turn.send("b", "Client or queue?", { awaitReply: true });
          return `${back.text} ${(await turn.reply("b", "Batch.", { awaitReply: true })).text}`;
        }),
      },
      messages: {
        async b({ reply }) {
          const { text } = await reply("Which path?", { awaitReply: true });
          await reply(`For ${text} Queue.`);
        },
      },
    });
    expect(run.value).toBe("Which path? For Batch. Queue.");
  });

  test("one reminder, and then the asker is told that there is no answer", async () => {
    const reminders = [];
    const run = await flow(runA(), {
      agents: { a: askB },
      messages: { b: [({ reminder }) => reminders.push(reminder)] },
    });
    expect(reminders).toEqual([false, true]);
    expect(run.value).toBe("failed: b ended its turn without replying");
  });

  test.each([
    ["the route's timeout", { timeout: "2m" }, {}, 2],
    ["--timeout", { timeout: "9m" }, { timeout: "3m" }, 3],
    ["the 15 minutes of a turn that a message started", {}, { timeout: "1d" }, 15],
  ])("a wait ends at %s", async (_limit, terms, asking, minutes) => {
    const run = await flow(runA(terms), {
      agents: { a: answer((turn) => ask(turn, "b", asking)) },
      messages: { b: noAnswer.hang() },
    });
    expect(run.value).toMatch(/^failed: /);
    expect(run.usage[0].endedAt - run.usage[0].startedAt).toBe(minutes * 60_000);
  });

  test("the turn's clock runs on while it waits for an agent", async () => {
    const run = await flow(runA({}, { timeout: "5m" }), {
      agents: { a: answer((turn) => ask(turn, "b", { timeout: "1h" })) },
      messages: { b: noAnswer.hang() },
    });
    expect([run.value, run.usage[0].endedAt - run.usage[0].startedAt]).toEqual([
      "timed-out",
      300_000,
    ]);
  });

  test("a stage's timeout ends the turns that its messages started", async () => {
    const run = await flow(
      (wf) => wf.stage("s", { timeout: "1m" }, () => runA()(wf)).catch(({ code }) => code),
      {
        agents: { a: askB },
        messages: { b: noAnswer.hang() },
      },
    );
    expect(run.usage.map(({ startedAt, endedAt }) => endedAt - startedAt)).toEqual([
      60_000, 60_000,
    ]);
  });

  test("closing an agent fails the peer that waits on it", async () => {
    const asked = gate();
    const run = await flow(
      async (wf) => {
        const { a, b } = await pair(wf);
        return (await Promise.all([result(a), asked.opened.then(() => b.close("off duty"))]))[0];
      },
      { agents: { a: askB }, messages: { b: () => asked.release() ?? noAnswer.hang() } },
    );
    expect(run.value).toBe("failed: b was closed (off duty)");
  });
});

test("a route to or from the calling session is rejected", async () => {
  const run = await flow(
    async (wf) => {
      const [a] = await open(wf, "a");
      const me = await wf.agents.caller({ key: "me" });
      const routes = [{ from: a, to: me }, { from: me, to: a }, { between: [a, me] }];
      for (const ends of routes)
        await wf.messages
          .allow({ ...ends, purpose: "Talk." })
          .catch(({ message }) => wf.log(message));
      return result(me);
    },
    { here: true, agents: { me: answer("done") } },
  );
  const refusal = { message: expect.stringContaining("me is the calling session") };
  expect(run.logs).toEqual([refusal, refusal, refusal]);
  expect(run.value).toBe("done");
});
