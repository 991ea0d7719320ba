import { answer, noAnswer } from "@awf/testing";
import { Moment } from "@awf/workflow";
import { describe, expect, test } from "vitest";
import { define, editedRun, go, waitForGo } from "../test-support/edits.ts";
import { ask, flow, gate, open, result, withBoss } from "../test-support/flows.ts";
import { byHand } from "../test-support/hand-host.ts";

const PASS = { ok: true };
const FAIL = { ok: false, output: "2 failed" };
const counting = answer(({ failedCheck }) => `result ${(failedCheck?.try ?? 0) + 1}`);
const kinds = (run) =>
  run.turnsOf("a").map((turn) => (turn.nudge ? "nudge" : turn.failedCheck ? "fix" : turn.prompt));

async function work(wf, options = {}) {
  const [a] = await open(wf, "a");
  return (await a.run({ prompt: "Work.", check: "npm test", ...options })).outcome;
}

test("only the result that passed is the outcome", async () => {
  const run = await flow(work, { agents: { a: counting }, check: { a: [FAIL, PASS] } });
  expect(run.value).toMatchObject({ value: "result 2", check: { command: "npm test" } });
  expect(kinds(run)).toEqual(["Work.", "fix"]);
});

test.each([
  ["npm test", 3, "the check `npm test` still failed after 3 tries:\n2 failed"],
  [{ command: ["make", "a b"], tries: 1 }, 1, "the check `make 'a b'` failed:\n2 failed"],
])("%j blocks after %i tries, with the output", async (check, turns, reason) => {
  const run = await flow((wf) => work(wf, { check }), {
    agents: { a: counting },
    check: { a: FAIL },
  });
  expect(run.value).toMatchObject({ kind: "blocked", answered: false, reason });
  expect(kinds(run)).toHaveLength(turns);
});

test.each([
  [{ check: "" }, "needs a command"],
  [{ check: [] }, "needs a command"],
  [{ check: null }, "needs a command"],
  [{ check: ["npm", 1] }, "needs a command"],
  [{ check: { tries: 2 } }, "needs a command"],
  [{ check: { command: "x", tries: 0 } }, "Give a whole number"],
  [{ check: { command: "x", timeout: "soon" } }, "The `timeout` of a check"],
  [{ check: { command: "x", retries: 2 } }, 'no option "retries"'],
  [{ mustChange: "yes" }, "is true or false"],
])("%j is refused before any turn", async (options, message) => {
  const run = await flow((wf) => work(wf, options));
  expect(run.ending.reason).toContain(message);
});

test("a fix turn with no result is nudged, and the withdrawn result does not come back", async () => {
  const a = answer(({ nudge, failedCheck }) => (nudge && !failedCheck ? "x" : noAnswer.silent()));
  const run = await flow(work, { agents: { a }, check: { a: [FAIL] } });
  expect(kinds(run)).toEqual(["Work.", "nudge", "fix", "nudge"]);
  expect(run.value.kind).toBe("unanswered");
  expect(run.value.reason).toContain("Before that, the check `npm test` failed:\n2 failed");
});

test("stop hooks come before the check, and the result from before a hook is checked too", async () => {
  const a = answer((turn) => {
    if (turn.prompt === "More.") return noAnswer.silent();
    return turn.failedCheck ? "second" : "first";
  });
  const judged = [];
  const run = await flow(
    async (wf) => {
      let stops = 0;
      const [agent] = await open(wf, "a");
      agent.hooks.on(Moment.STOP, () => ({ refused: ++stops === 1, because: "More." }));
      return work(wf);
    },
    { agents: { a }, check: { a: ({ value }) => ({ ok: judged.push(value) === 2 }) } },
  );
  expect(kinds(run)).toEqual(["Work.", "More.", "fix"]);
  expect([judged, run.value.value]).toEqual([["first", "second"], "second"]);
});

test("a fix turn may ask a person and park, and the tries go on from where they were", async () => {
  const code = async (wf) => ({
    ...(await withBoss(wf).then(() => work(wf))),
    attempt: wf.attempt,
  });
  const run = await flow(code, {
    park: true,
    agents: { a: answer((turn) => ask(turn, "boss")) },
    participants: { boss: (it) => it.asks && it.reply(`re ${it.id}`, { after: "1h" }) },
    check: { a: [FAIL, FAIL, FAIL] },
  });
  expect(run.value.kind).toBe("blocked");
  expect(kinds(run)).toEqual(["Work.", "fix", "fix"]);
  expect(run.inbox.filter(({ asks }) => asks)).toHaveLength(3);
  expect(run.value.attempt).toBe(4);
});

test("--continue gives a blocked task a new count of tries", async () => {
  const code = async (wf) => (await work(wf)).value ?? wf.stop("blocked");
  const earlier = await flow(code, { agents: { a: counting }, check: { a: FAIL } });
  const run = await flow(code, { earlier, agents: { a: counting }, check: { a: [FAIL, PASS] } });
  expect(run.value).toBe("result 2");
});

describe("an edited check", () => {
  test.each([[{ wake: true }], [{}]])("leaves a finished turn as it was: %j", async (how) => {
    const run = editedRun();
    const code = (check) => async (wf) => {
      const outcome = await work(wf, { check });
      await waitForGo(wf);
      return outcome.check;
    };
    await run.under(code("npm test"), { check: { a: [PASS] } });
    const { value } = await run.under(code("make"), { ...how, event: go });
    expect([value, run.done]).toEqual([{ command: "npm test" }, ["Work."]]);
  });

  test.each([
    ["changed", "old", "new", ["old", "new"], { command: "new" }],
    ["removed", "old", undefined, ["old"], undefined],
    ["added", undefined, "new", ["new"], { command: "new" }],
    ["given fewer tries", "old", { command: "old", tries: 1 }, ["old", "old"], "blocked"],
  ])("applies to a turn under way, when %s", async (_, before, after, commands, expected) => {
    const run = editedRun();
    const seen = [];
    const code = (check) => define((wf) => withBoss(wf).then(() => work(wf, { check })));
    const scripts = {
      agents: { a: answer((turn) => (before && seen.length === 0 ? "early" : ask(turn, "boss"))) },
      check: { a: ({ command }) => ({ ok: seen.push(command) && command === "new" }) },
    };
    await run.under(code(before), scripts);
    const participants = { boss: (it) => it.asks && it.reply("Yes.") };
    const { value } = await run.under(code(after), { ...scripts, participants, wake: true });
    expect([seen, value.answered ? value.check : value.kind]).toEqual([commands, expected]);
  });
});

describe("whatever follows `wfa result`", () => {
  /** A function check whose tries the test ends by hand. */
  function checkByHand() {
    const tries = [];
    return {
      tries,
      check: ({ signal }) => new Promise((end) => tries.push({ end, signal })),
      async begun(count) {
        await expect.poll(() => tries.length, { interval: 1 }).toBe(count);
        return tries[count - 1];
      },
    };
  }
  const outcomeOf = async ({ ended }) => (await ended).ending.value;

  test("a turn that fails still has its result checked, and is sent back", async () => {
    const { check, begun } = checkByHand();
    const { attempt, turn } = await byHand((wf) => work(wf, { check }));
    const first = await turn("a");
    await first.result("one").then(() => first.fail({ retryable: false }));
    (await begun(1)).end(FAIL);
    const fix = await turn("a");
    expect(fix.prompt).not.toContain("interrupted");
    await fix.result("two").then(fix.end);
    (await begun(2)).end(PASS);
    expect(await outcomeOf(attempt)).toMatchObject({ value: "two" });
  });

  test.each([
    [PASS, "answered"],
    [FAIL, "timed-out"],
  ])("a turn that runs out of time gets its check: %j is %s", async (verdict, kind) => {
    const { clock, advance } = handClock();
    const { attempt, turn } = await byHand(
      (wf) => work(wf, { check: () => verdict, timeout: "1h" }),
      { clock },
    );
    await (await turn("a")).result();
    advance(3_600_000);
    expect(await outcomeOf(attempt)).toMatchObject({ kind });
  });

  test("the check's time is not the agent's, and it holds no slot", async () => {
    const { check, begun } = checkByHand();
    const { clock, advance } = handClock();
    const { attempt, turn } = await byHand(
      async (wf) => {
        const [, b] = await open(wf, "a", "b");
        const working = work(wf, { check, timeout: "1h" });
        await begun(1);
        await result(b);
        return working;
      },
      { clock, maxAgents: 1 },
    );
    const first = await turn("a");
    await first.result().then(first.end);
    const b = await turn("b");
    await b.result().then(b.end);
    advance(7_200_000);
    (await begun(1)).end(FAIL);
    const fix = await turn("a");
    await fix.result("two").then(fix.end);
    (await begun(2)).end(PASS);
    expect(await outcomeOf(attempt)).toMatchObject({ value: "two" });
  });

  test("closing the agent ends its check, and the result does not stand", async () => {
    const { check, begun, tries } = checkByHand();
    const { attempt, turn } = await byHand(async (wf) => {
      const [a] = await open(wf, "a");
      const working = work(wf, { check });
      await begun(1);
      await a.close("enough");
      return working;
    });
    const first = await turn("a");
    await first.result().then(first.end);
    expect(await outcomeOf(attempt)).toMatchObject({ kind: "cancelled", reason: "enough" });
    expect(tries[0].signal.aborted).toBe(true);
  });

  test.each([
    ["cancel", { how: "continue" }, "paid for"],
    ["interrupt", { how: "continue" }, "paid for"],
    ["cancel", { how: "redo" }, "anew"],
    ["interrupt", { how: "redo" }, "anew"],
  ])("after %s during the check, %j gives the result that was %s", async (end, later, value) => {
    const { check, begun } = checkByHand();
    const code = (wf) => work(wf, { check });
    const { attempt, turn, store } = await byHand(code);
    const first = await turn("a");
    await first.result("paid for").then(first.end);
    await begun(1);
    attempt[end]("stopped");
    await attempt.ended;

    const next = await byHand(code, { store, later });
    if (later.how === "redo") await next.turn("a").then((it) => it.result("anew").then(it.end));
    (await begun(2)).end(PASS);
    expect(await outcomeOf(next.attempt)).toMatchObject({ value });
  });
});

test("an item that another's failure cancels keeps its result for --continue", async () => {
  const checking = gate();
  const code = (fails) => (wf) =>
    wf.parallel(["a", "b"], async (key) => {
      if (key === "a") return (await work(wf)).value;
      return wf.step("push", async () => {
        await checking.opened;
        if (fails) throw new Error("offline");
      });
    });
  const hang = () => new Promise(() => checking.release());
  const earlier = await flow(code(true), { agents: { a: [answer("one")] }, check: { a: hang } });
  expect(earlier.ending.outcome).toBe("failed");
  const run = await flow(code(false), { earlier, check: { a: [PASS] } });
  expect(run.value[0]).toBe("one");
});

/** Real time, which the test can put forward. */
function handClock() {
  const timers = new Set();
  let ahead = 0;
  const now = () => Date.now() + ahead;
  const arm = (timer) => {
    clearTimeout(timer.id);
    timer.id = setTimeout(() => timers.delete(timer) && timer.fire(), timer.time - now());
  };
  const at = (time, fire) => {
    const timer = { time, fire };
    timers.add(timer);
    arm(timer);
    return () => timers.delete(timer) && clearTimeout(timer.id);
  };
  return {
    clock: { now, at },
    advance(ms) {
      ahead += ms;
      timers.forEach(arm);
    },
  };
}
