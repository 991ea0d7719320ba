import { peerStateOf } from "@awf/core/internal";
import { answer, noAnswer } from "@awf/testing";
import { describe, expect, test } from "vitest";
import { ask, flow, HOUR, items, open, result } from "../test-support/flows.ts";
import { byHand } from "../test-support/hand-host.ts";

describe("to agents", () => {
  /** `a` has asked `b` and then `c`, and is still in its turn. Any two of them may talk. */
  async function askedBoth(spec = {}) {
    const run = await byHand(async (wf) => {
      const retry = { tries: 2 };
      const a = await wf.agents.open({ key: "a", runtime: "codex", retry, ...spec });
      const [b, c] = await open(wf, "b", "c");
      for (const between of [
        [a, b],
        [a, c],
        [b, c],
      ])
        await wf.messages.allow({ between, purpose: "Talk." });
      return result(a);
    });
    const a = await run.turn("a");
    expect([await a.ask("b"), await a.ask("c")]).toMatchObject([
      { exit: 0, reminder: undefined },
      { exit: 0, reminder: expect.stringContaining("You have asked b and c.") },
    ]);
    return { ...run, a, b: await run.turn("b"), c: await run.turn("c") };
  }

  test("each answer starts a turn, which says what is still open and is not nudged", async () => {
    const { a, b, c, turn, attempt } = await askedBoth();
    expect((await a.ask("c")).code).toBe("awaiting");
    expect(JSON.parse((await a.peers(true)).text).awaits).toEqual(["b", "c"]);
    a.end();

    await c.reply("a", "From c.").then(c.end);
    const second = await turn("a");
    expect(second.prompt).toMatch(/> From c\..*Still open: your question to b\./s);
    expect(second.options.isSettled()).toBe(false);
    expect((await second.ask("b")).code).toBe("awaiting");
    second.end();

    await b.reply("a", "From b.").then(b.end);
    const third = await turn("a");
    expect(third.prompt).toContain("> From b.");
    expect(third.prompt).not.toMatch(/From c|Still open/);
    await third.result().then(third.end);
    expect((await attempt.ended).ending.value).toBe("Done.");
  });

  test("answers that come before the turn begins share it", async () => {
    const { a, b, c, turn } = await askedBoth();
    await b.reply("a", "From b.");
    await c.reply("a", "From c.");
    a.end();
    expect((await turn("a")).prompt).toMatch(/> From b\..*> From c\./s);
  });

  test("a cycle is found through any of the waits", async () => {
    const { b, c } = await askedBoth();
    expect([(await b.ask("a")).code, (await c.ask("a")).code]).toEqual(["cycle", "cycle"]);
    await c.ask("b");
    expect((await b.askBack("a")).code).toBe("cycle");
  });

  test("a result shows the answer that has come, and then drops the other question", async () => {
    const { a, b, c } = await askedBoth();
    await b.reply("a", "From b.");
    expect(await a.result()).toMatchObject({
      code: "unread-reply",
      text: expect.stringContaining("> From b."),
    });
    expect((await a.result()).exit).toBe(0);
    expect((await c.reply("a")).code).toBe("expired");
  });

  test("a runtime that takes over between the answers is told all, and gets the rest", async () => {
    const { a, b, c, turn } = await askedBoth({ runtime: ["codex", "claude"] });
    a.end();
    await b.reply("a", "From b.").then(b.end);
    (await turn("a")).fail({ retryable: true, limited: true });
    const heir = await turn("a");
    expect(heir.prompt).toMatch(
      /taking over.*your question "Hello\.".*> From b\..*Still open: your question to c.*You can message/s,
    );
    heir.end();
    await c.reply("a", "From c.").then(c.end);
    expect((await turn("a")).prompt).toMatch(/^Answer from c.*\n> From c\./);
  });

  test("a turn that fails between the answers is retried at once, and not for ever", async () => {
    const { a, b, c, turn, attempt } = await askedBoth();
    a.end();
    await b.reply("a").then(b.end);
    for (const opening of ["Answer from b", "Your last turn was interrupted"]) {
      const next = await turn("a");
      expect(next.prompt).toMatch(new RegExp(`^${opening}.*Still open: your question to c`, "s"));
      await next.peers();
      next.fail({ retryable: true, retryAt: Date.now() + 20 });
    }
    await expect.poll(() => attempt.record.state.questions.size).toBe(0);
    c.end();
    expect((await attempt.ended).ending.value).toBe("failed");
  });
});

describe("to people", () => {
  const work =
    (options, terms = {}) =>
    async (wf) => {
      const [a, b] = await open(wf, "a", "b");
      const boss = await wf.participants.connect({ key: "boss" });
      const lead = await wf.participants.connect({ key: "lead" });
      await wf.messages.allow({ from: a, to: b, purpose: "Ask." });
      await wf.messages.allow({ from: a, to: boss, purpose: "Ask." });
      await wf.messages.allow({ from: a, to: lead, purpose: "Ask.", ...terms });
      return result(a, options);
    };
  const replies = (text, after) => (event) => event.asks && event.reply(text, { after });
  const participants = { boss: replies("yes", "3d"), lead: replies("no", "1d") };
  const askAll = (turn) => Promise.all(["b", "boss", "lead"].map((peer) => ask(turn, peer)));
  const messages = { b: (message) => message.reply("maybe") };
  const agents = { a: answer(async (turn) => (await askAll(turn)).join()) };

  test("the run parks again between their answers", async () => {
    const run = await flow(work(), { agents, messages, participants, park: true });
    expect(run.value).toBe("maybe,yes,no");
    expect(items(run, "ended").map(({ outcome }) => outcome)).toEqual([
      "parked",
      "parked",
      "completed",
    ]);
    expect(items(run, "message")).toHaveLength(2);
  });

  test("the turn's clock stands still until the last of them has answered", async () => {
    const run = await flow(work({ timeout: "1h" }), {
      agents: { a: answer((turn) => askAll(turn).then(noAnswer.hang)) },
      messages,
      participants,
    });
    const { startedAt, endedAt } = run.usage.find(({ agent }) => agent === "a");
    expect([run.value, endedAt - startedAt]).toEqual(["timed-out", (3 * 24 + 1) * HOUR]);
  });

  test("one question's timeout leaves the others open", async () => {
    const run = await flow(work({}, { timeout: "2h" }), { agents, messages, participants });
    expect(run.value).toBe("maybe,yes,failed: its time ran out");
  });

  test("a result on the first answer leaves the other question open, and its answer is read", async () => {
    const late = [];
    const first = async (turn) => {
      const said = await Promise.race([ask(turn, "boss"), ask(turn, "lead")]);
      await turn.send("lead", "Thanks.");
      return said;
    };
    const run = await flow(work(), {
      agents: { a: answer(first) },
      messages: { a: ({ text }) => void late.push(text) },
      participants,
    });
    expect([run.value, late]).toEqual(["no", ["yes"]]);
  });

  test("a form of own questions gets one turn for all its answers, each named", async () => {
    const { turn, attempt } = await byHand(async (wf) => {
      const boss = await wf.participants.connect({ key: "boss" });
      return result(await wf.agents.open({ key: "a", runtime: "codex", ask: boss }));
    });
    const a = await turn("a");
    for (const text of ["Colour?", "Size?"]) await a.call({ command: "ask", text, options: [] });
    a.end();
    const { record } = attempt;
    await expect.poll(() => record.state.agents.get("a").turn).toBeUndefined();
    await record.submit({ type: "holder-reply", agent: "a", to: "1.2", text: "Big", via: "test" });
    expect(peerStateOf(record.state, "a")).toBe("awaiting");
    await record.submit({ type: "holder-reply", agent: "a", to: "1.1", text: "Red", via: "test" });
    expect((await turn("a")).prompt).toMatch(/"Size\?".*\n> Big\n\n.*"Colour\?".*\n> Red/);
  });
});
