import { answer, noAnswer } from "@awf/testing";
import { expect, test } from "vitest";
import { ask, flow, HOUR, pair, result } from "../test-support/flows.ts";

const MINUTE = 60_000;
const BOTH = ["claude", "codex"];
const loggedOut = noAnswer.failed("not logged in", { login: "log in" });

/** One task with a second of working time. Gives its outcome, how long it took, and the attempt. */
const work = (spec, a, options) =>
  flow(
    async (wf) => {
      const agent = await wf.agents.open({ key: "a", runtime: "claude", ...spec });
      const began = wf.now();
      const { outcome } = await agent.run({ prompt: "Work.", timeout: "1s" });
      return { ...outcome, took: wf.now() - began, attempt: wf.attempt };
    },
    { agents: { a }, ...options },
  ).then(({ value }) => value);

test.each([
  ["in its process", false, 1],
  ["with no process, if it may park", true, 6],
])("a run waits out limits %s, spending no try and no working time", async (_, park, attempt) => {
  const script = [...Array(5).fill(noAnswer.limited("5h")), answer("ok")];
  const outcome = await work({ onLimit: "wait", retry: false }, script, { park });
  expect(outcome).toMatchObject({ value: "ok", runtime: "claude", took: 25 * HOUR, attempt });
});

test("with no reset named, the pauses double up to 15 minutes", async () => {
  const script = [...Array(7).fill(noAnswer.limited()), answer("ok")];
  const { took } = await work({ onLimit: "wait" }, script, { park: true });
  expect(took).toBe((0.5 + 1 + 2 + 4 + 8 + 15 + 15) * MINUTE);
});

test.each([
  ["by default", {}, undefined, "failed"],
  ["with the flag", {}, "wait", "answered"],
  ["when the agent overrules the flag", { onLimit: "fail" }, "wait", "failed"],
  ["with a list", { runtime: ["claude"] }, undefined, "answered"],
  ["with a list and `retry`", { runtime: ["claude"], retry: { tries: 2 } }, undefined, "failed"],
  ["with `retry` and the flag", { retry: { tries: 2 } }, "wait", "answered"],
])("a limit of five hours, %s", async (_, spec, onLimit, kind) => {
  const script = answer(({ n }) => (n === 1 ? noAnswer.limited("5h") : "ok"));
  const outcome = await work(spec, script, { onLimit });
  expect(outcome.kind).toBe(kind);
  expect(outcome.reason?.includes("--on-limit wait") ?? false).toBe(kind === "failed" && !onLimit);
});

test.each([
  ["is limited", [noAnswer.limited("5h")], "codex", 0],
  ["is not logged in", [loggedOut], "codex", 0],
  [
    "resets first, of two that are limited",
    [noAnswer.limited("1h"), noAnswer.limited("5h")],
    "claude",
    HOUR,
  ],
  [
    "resets last, of two that are limited",
    [noAnswer.limited("5h"), noAnswer.limited("1h")],
    "codex",
    HOUR,
  ],
])("the work is done when the first runtime %s", async (_, failures, runtime, took) => {
  for (const park of [false, true]) {
    const outcome = await work({ runtime: BOTH }, [...failures, answer("ok")], { park });
    expect(outcome).toMatchObject({ value: "ok", runtime, took });
  }
});

test("a limited runtime is waited for when the other is not logged in", async () => {
  const outcome = await work({ runtime: BOTH }, [noAnswer.limited("5h"), loggedOut, answer("ok")]);
  expect(outcome).toMatchObject({ value: "ok", runtime: "claude", took: 5 * HOUR });
});

test.each([
  ["none is logged in", {}, loggedOut],
  ["all are limited and it may not wait", { onLimit: "fail" }, noAnswer.limited("5h")],
])("the turn fails when %s", async (_, spec, failure) => {
  const outcome = await work({ runtime: BOTH, ...spec }, [failure, failure]);
  expect(outcome).toMatchObject({ kind: "failed", runtime: "codex", took: 0 });
});

test("a replay gives each outcome its own runtime, and a wake stays on the one that took over", async () => {
  const run = await flow(
    async (wf) => {
      const a = await wf.agents.open({ key: "a", runtime: BOTH });
      const by = async () => (await a.run({ prompt: "Work." })).outcome.runtime;
      const first = [await by(), await by()];
      await wf.sleep("rest", "1d");
      return [...first, await by()];
    },
    { park: true, agents: { a: [answer("1"), noAnswer.limited("1h"), answer("2"), answer("3")] } },
  );
  expect(run.value).toEqual(["claude", "codex", "codex"]);
});

test.each([
  ["the same login", {}, 5 * HOUR],
  ["an env of its own", { env: { KEY: "other" } }, HOUR],
  ["another runtime", { runtime: "codex" }, HOUR],
])("an agent with %s, that starts an hour into another's limit", async (_, spec, took) => {
  const run = await flow(
    async (wf) => {
      const a = await wf.agents.open({ key: "a", runtime: "claude" });
      const b = await wf.agents.open({ key: "b", runtime: "claude", ...spec });
      const began = wf.now();
      const late = () =>
        wf
          .sleep("rest", "1h")
          .then(() => result(b))
          .then(() => wf.now() - began);
      return (await wf.parallel([() => result(a), late], (line) => line()))[1];
    },
    {
      park: true,
      onLimit: "wait",
      agents: { a: [noAnswer.limited("5h"), answer("ok")], b: [answer("ok")] },
    },
  );
  expect(run.value).toBe(took);
});

test("a reply that is owed outlasts a limit and a park", async () => {
  const run = await flow(async (wf) => result((await pair(wf)).a), {
    park: true,
    onLimit: "wait",
    agents: { a: answer((turn) => ask(turn, "b")) },
    messages: {
      b: [noAnswer.limited("5h"), (message) => message.reply(`On "${message.text}": yes.`)],
    },
  });
  expect(run.value).toBe('On "Which?": yes.');
});

test("a limit on the nudge does not cost the agent its last chance", async () => {
  const script = answer(({ n, nudge }) =>
    n > 1 ? "ok" : nudge ? noAnswer.limited("1h") : noAnswer.silent(),
  );
  expect((await work({ onLimit: "wait" }, script, { park: true })).value).toBe("ok");
});

test.each([
  ["an empty list", (wf) => wf.agents.open({ key: "a", runtime: [] }), "empty list"],
  [
    "another word",
    (wf) => wf.agents.open({ key: "a", runtime: "pi", onLimit: "later" }),
    '"wait" or "fail"',
  ],
  [
    "a switch of model",
    (wf) => wf.agents.open({ key: "a", runtime: BOTH }).then((a) => a.set({ model: "m" })),
    "suits only one",
  ],
])("%s is refused", async (_, code, message) => {
  expect((await flow(code)).ending.reason).toContain(message);
});

test("a continue does not wait for a limit that an earlier attempt met", async () => {
  const code = async (wf) => result(await wf.agents.open({ key: "a", runtime: "claude" }));
  const options = { onLimit: "wait", timeout: "1h" };
  const earlier = await flow(code, { ...options, agents: { a: noAnswer.limited("5h") } });
  expect(earlier.ending.outcome).toBe("timed-out");
  expect((await flow(code, { ...options, earlier, agents: { a: answer("ok") } })).value).toBe("ok");
});
