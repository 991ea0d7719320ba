import { answer, noAnswer } from "@awf/testing";
import { Moment } from "@awf/workflow";
import { describe, expect, test } from "vitest";
import { flow, gate, HOUR, items, open, result, withBoss } from "../test-support/flows.ts";
import { byHand } from "../test-support/hand-host.ts";

const asking = answer(async (turn) => (await turn.ask("Colour?", ["red", "blue"])) ?? "nobody");
const solo = (prepare, options) =>
  flow(
    async (wf) => {
      const [a] = await open(wf, "a");
      await prepare(a, wf);
      return result(a, { timeout: "1m" });
    },
    { agents: { a: asking }, ...options },
  );

describe("the road", () => {
  test.each([
    ["ask, before the prompt", () => "teal", () => "unused", "teal"],
    ["the prompt, where a number picks an option", undefined, () => "2", "blue"],
    ["nobody, when ask gives null", () => null, () => "unused", "nobody"],
    ["nobody, with an empty chair", undefined, undefined, "nobody"],
  ])("a question is answered by %s", async (_who, ask, user, expected) => {
    const seen = [];
    const run = await solo(
      (a) => {
        a.ask = ask;
        a.watch(
          (agent, session, event) => event.kind === "asks" && seen.push([agent.id, session, event]),
        );
        a.hooks.on(Moment.NOTIFICATION, ({ said }) => seen.push(said) && { refused: true });
      },
      { user },
    );
    expect(run.value).toBe(expected);
    expect(seen).toEqual([
      ["a", null, { kind: "asks", text: "Colour?", options: ["red", "blue"] }],
      "Colour?",
    ]);
  });

  test("an ask, a watcher and a hook that throw are logged, and the run goes on", async () => {
    const boom = () => Promise.reject(new Error("boom"));
    const run = await solo((a) => {
      a.ask = boom;
      const stop = a.watch(() => stop() ?? boom());
      a.hooks.on(Moment.USER_PROMPT_SUBMIT, boom);
    });
    expect(run.value).toBe("nobody");
    expect(run.logs.map(({ message }) => message)).toEqual([
      "A hook of a threw: boom",
      "A watcher of a threw: boom",
      "The `ask` of a threw: boom",
    ]);
  });

  test("a question that is still up ends with the run, at once", async () => {
    const up = gate();
    const { attempt, turn } = await byHand(async (wf) => {
      const ask = (_question, { signal }) => new Promise(() => up.release(signal));
      await result(await wf.agents.open({ key: "a", runtime: "codex", ask }));
    });
    void (await turn("a")).call({ command: "ask", text: "Colour?", options: [] });
    const signal = await up.opened;
    attempt.cancel("enough");
    expect((await attempt.ended).ending.outcome).toBe("cancelled");
    expect([signal.aborted, attempt.record.state.asked.size]).toEqual([true, 0]);
  });

  test.each([
    ["teal", 'You asked your user "Colour?". The answer:\nteal'],
    [null, 'You asked your user "Colour?". Nobody answered.'],
  ])("%s, after the turn that asked has ended, starts the next", async (late, prompt) => {
    const typed = gate();
    const { turn, attempt } = await byHand(async (wf) =>
      result(await wf.agents.open({ key: "a", runtime: "codex", ask: () => typed.opened })),
    );
    const a = await turn("a");
    const call = a.call({ command: "ask", text: "Colour?", options: [] });
    await expect.poll(() => attempt.record.state.asked.size).toBe(1);
    a.end();
    expect((await call).text).toContain("No answer yet");
    typed.release(late);
    expect((await turn("a")).prompt).toContain(prompt);
  });

  test("the operator's word goes with the next turn where the harness cannot steer", async () => {
    const { turn, attempt } = await byHand(async (wf) => result(...(await open(wf, "a"))));
    const a = await turn("a");
    expect(await attempt.tell("a", "Skip the docs.")).toBe("queued");
    await a.result().then(a.end);
    expect((await turn("a")).prompt).toContain("Your user says:\nSkip the docs.");
  });
});

describe("ask: a participant", () => {
  const boss = (event) => event.asks && event.reply(`not ${event.options[0]}`, { after: "3h" });

  test("with no route, awf opens a one-way one, which a later grant replaces", async () => {
    const run = await flow(
      async (wf) => {
        const ask = await wf.participants.connect({ key: "boss" });
        const a = await wf.agents.open({ key: "a", runtime: "codex", ask });
        const value = await result(a, { timeout: "1m" });
        await wf.messages.allow({ between: [a, ask], purpose: "Talk." });
        return value;
      },
      { agents: { a: asking }, participants: { boss } },
    );
    expect(run.value).toBe("not red");
    expect(run.usage[0].endedAt - run.usage[0].startedAt).toBe(3 * HOUR);
    expect(items(run, "route").map(({ direction }) => direction)).toEqual([
      "to-participant",
      "both",
      "both",
    ]);
  });

  test.each([{ timeout: "1h" }, { maxMessages: 1 }])(
    "the granted route's %j holds",
    async (terms) => {
      const run = await flow(
        async (wf) => {
          const { a, boss: participant } = await withBoss(wf, terms);
          a.ask = participant;
          return result(a);
        },
        { agents: { a: asking }, participants: { boss } },
      );
      expect(run.value).toBe("nobody");
    },
  );
});

describe("hooks and watchers", () => {
  test("USER_PROMPT_SUBMIT extends the prompt, or skips the turn", async () => {
    const run = await flow(
      async (wf) => {
        const [a] = await open(wf, "a");
        a.hooks.on(Moment.USER_PROMPT_SUBMIT, ({ said }) =>
          said === "Deploy." ? { refused: true, because: "it is Friday" } : { adds: "Be brief." },
        );
        return [await result(a), (await a.run({ prompt: "Deploy." })).outcome];
      },
      { agents: { a: [answer(({ prompt }) => prompt)] } },
    );
    expect(run.value).toMatchObject([
      "Work.\n\nBe brief.",
      { kind: "blocked", reason: "it is Friday" },
    ]);
  });

  test("STOP sends the agent on five times at most, and its last result stands", async () => {
    let n = 0;
    const a = answer(() => (++n < 4 ? `try ${n}` : noAnswer.silent()));
    const run = await solo(
      (agent) => agent.hooks.on(Moment.STOP, () => ({ refused: true, because: "Again." })),
      {
        agents: { a },
      },
    );
    expect(run.turnsOf("a").map(({ prompt }) => prompt)).toEqual([
      "Work.",
      ...Array(5).fill("Again."),
    ]);
    expect(run.value).toBe("try 3");
  });

  test("a watcher sees each turn begin and end, until it unsubscribes", async () => {
    const kinds = [];
    await flow(
      async (wf) => {
        const [a] = await open(wf, "a");
        const stop = a.watch((_agent, session, { kind }) => kinds.push(session && kind));
        await result(a)
          .then(() => result(a))
          .then(stop)
          .then(() => result(a));
      },
      { agents: { a: [answer("ok"), noAnswer.failed(), answer("unseen")] } },
    );
    expect(kinds).toEqual(["begins", "result", "ends", "begins", "failed", "ends"]);
  });

  test("PERMISSION_REQUEST cannot be registered where the harness never asks", async () => {
    const { attempt } = await byHand(async (wf) => {
      const a = await wf.agents.open({ key: "a", runtime: "forgetful" });
      a.hooks.on(Moment.PERMISSION_REQUEST, () => {});
    });
    expect((await attempt.ended).ending.reason).toContain("never asks for permission");
  });
});
