import { HarnessError } from "@awf/harness";
import { defineWorkflow } from "@awf/workflow";
import { expect, test } from "vitest";
import { answer, noAnswer } from "./index.ts";
import { MemoryStore } from "./memory-store.ts";
import { runOn } from "./rig.ts";
import { VirtualClock } from "./virtual-clock.ts";

const loggedOut = noAnswer.failed("401", { login: "claude auth login" });
const overloaded = noAnswer.failed("529", { retryable: true });
const keyless = noAnswer.failed("No key", { missingVariable: "ACME_KEY" });
const refused = noAnswer.failed("400");

/** Does two tasks after a park, in attempts that lack these variables. Gives who did the last, or why not. */
async function woken(lacking, script, runtime = "claude") {
  const workflow = defineWorkflow({
    meta: { name: "flow" },
    async run(wf) {
      const a = await wf.agents.open({ key: "a", runtime });
      await wf.sleep("nap", "1h");
      const first = await a.run({ prompt: "One." });
      const { outcome } = first.outcome.answered ? await a.run({ prompt: "Two." }) : first;
      return outcome.answered ? outcome.runtime : outcome.reason;
    },
  });
  const intercept = (process) => ({ ...process, lacking });
  const rig = { cwd: "/", store: new MemoryStore(), clock: new VirtualClock(0), intercept };
  return (await runOn(rig, workflow, { park: true, agents: { a: script } })).ending;
}

test.each([
  ["login", "claude auth login", [], [loggedOut]],
  ["login", "also woken without GITHUB_TOKEN.", ["GITHUB_TOKEN", "TERM"], [loggedOut]],
  ["login", "claude auth login", ["ANTHROPIC_BETAS"], [answer("ok"), loggedOut]],
  ["environment", "without CLAUDE_CONFIG_DIR,", ["CLAUDECODE", "CLAUDE_CONFIG_DIR"], [loggedOut]],
  ["environment", "without https_proxy,", ["https_proxy"], Array(3).fill(overloaded)],
  ["environment", "ACME_KEY, which this run lacks. Set it", [], [keyless]],
  ["environment", "without ACME,", ["ACME"], [noAnswer.failed("`ACME` is not set")]],
])("a woken turn is held as %s, saying %s", async (code, why, lacking, script) => {
  const { held } = await woken(lacking, script);
  const login = script.includes(loggedOut) ? "claude auth login" : undefined;
  const next = "awf retry flow/test";
  expect(held).toEqual({ code, why: expect.stringContaining(why), next, login });
});

test.each([
  ["a failure with nothing missing", "400", [], [refused]],
  ["a failure with only a terminal missing", "400", ["TERM", "SSH_TTY"], [refused]],
  ["an outage with an unrelated variable missing", "529", ["ACME"], Array(3).fill(overloaded)],
  ["a failure after a good turn", "400", ["CLAUDE_CONFIG_DIR"], [answer("ok"), refused]],
  ["the answer of a retry", "claude", ["https_proxy"], [overloaded, answer("1"), answer("2")]],
])("the code is handed %s", async (_, value, lacking, script) => {
  expect(await woken(lacking, script)).toMatchObject({ outcome: "completed", value });
});

test("a list of runtimes hands over first, and is held once none is logged in", async () => {
  const both = ["claude", "codex"];
  const handedOver = await woken(
    ["CLAUDE_CONFIG_DIR"],
    [loggedOut, answer("1"), answer("2")],
    both,
  );
  expect(handedOver.value).toBe("codex");
  expect((await woken([], [keyless, answer("1"), answer("2")], both)).value).toBe("codex");
  expect((await woken([], [loggedOut, loggedOut], both)).held?.code).toBe("login");
});

test("a compaction that finds the harness logged out is held, and done by the next attempt", async () => {
  const workflow = defineWorkflow({
    meta: { name: "flow" },
    async run(wf) {
      const a = await wf.agents.open({ key: "a", runtime: "claude" });
      await a.run({ prompt: "One." });
      await wf.sleep("nap", "1h");
      await a.compact();
    },
  });
  const refusal = new HarnessError({ reason: "401", retryable: false, login: "log in" });
  let attempts = 0;
  const intercept = ({ host, ...process }) => {
    const broken = ++attempts === 2 && { session: () => Promise.reject(refusal) };
    const open = async (agent) => ({ ...(await host.open(agent)), ...broken });
    return { ...process, host: { open, close: () => host.close() } };
  };
  const rig = { cwd: "/", store: new MemoryStore(), clock: new VirtualClock(0), intercept };
  const earlier = await runOn(rig, workflow, { park: true, agents: { a: answer("ok") } });
  expect(earlier.ending.held?.code).toBe("login");
  const { ending, entries } = await runOn(rig, workflow, { earlier, agents: { a: [] } });
  expect(ending.outcome).toBe("completed");
  expect(entries.filter(({ type }) => type === "session-changed")).toHaveLength(1);
});
