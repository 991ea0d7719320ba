import { tool, z } from "@awf/workflow";
import { describe, expect, test } from "vitest";
import { gate, open, pair, result } from "../test-support/flows.ts";
import { byHand } from "../test-support/hand-host.ts";

const refusal = (code, words = "") => ({ exit: 1, code, text: expect.stringContaining(words) });
const accepted = (words = "") => ({ exit: 0, text: expect.stringContaining(words) });

/** `a` is in a turn with a task, and has a route to `b`. */
async function talking(terms, options) {
  let members = {};
  const run = await byHand(async (wf) => {
    members = await pair(wf, terms);
    return result(members.a, options);
  });
  return { ...run, a: await run.turn("a"), members };
}

describe("wfa result", () => {
  const schema = z.object({
    fileCount: z.number().int(),
    safe: z.boolean(),
    risk: z.enum(["low", "high"]),
  });

  test("invalid-result lists what is wrong, and the agent may correct it", async () => {
    const { a, attempt } = await talking({}, { schema });
    const refused = await a.result('{"fileCount":"3","safe":true,"risk":"none"}');
    expect(refused).toMatchObject(refusal("invalid-result"));
    expect(refused.text).toMatch(/- fileCount: .*\n- risk: /);
    expect(await a.result("{oops")).toMatchObject(refusal("invalid-result", "not JSON"));
    expect(await a.result([["size", "1"]])).toMatchObject(
      refusal("invalid-result", "no flag --size"),
    );
    expect(
      await a.result([
        ["file-count", "-3"],
        ["safe", null],
        ["risk", "low"],
      ]),
    ).toMatchObject(accepted());
    a.end();
    expect((await attempt.ended).ending.value).toEqual({ fileCount: -3, safe: true, risk: "low" });
  });

  test("no-operation: an accepted result stands, and a leftover cannot answer a later turn", async () => {
    const run = await byHand(async (wf) => {
      const [a] = await open(wf, "a");
      return [await result(a), await result(a)];
    });
    const first = await run.turn("a");
    await first.result("one");
    expect(await first.result("again")).toMatchObject(refusal("no-operation", "already accepted"));
    first.end();
    const second = await run.turn("a");
    for (const leftover of [
      first.result("stale"),
      first.send("b"),
      first.reply("b"),
      first.tool("t"),
    ]) {
      expect(await leftover).toMatchObject(refusal("no-operation"));
    }
    await second.result("two").then(second.end);
    expect((await run.attempt.ended).ending.value).toEqual(["one", "two"]);
  });

  test("no-result in a turn that a message started, and owes-reply until the reply", async () => {
    const { a, turn } = await talking();
    await a.ask("b").then(a.end);
    const b = await turn("b");
    expect(await b.result()).toMatchObject(refusal("no-result", "wfa reply a"));
    await b.askBack("a").then(b.end);
    const resumed = await turn("a");
    expect(await resumed.result()).toMatchObject(refusal("owes-reply"));
    await resumed.reply("b");
    expect(await resumed.result()).toMatchObject(accepted());
  });

  test("unread-reply shows the reply, once, and it is not delivered again", async () => {
    const { a, turn, attempt } = await talking();
    await a.ask("b");
    const b = await turn("b");
    await b.reply("a", "Use the queue.").then(b.end);
    expect(await a.result()).toMatchObject(refusal("unread-reply", "> Use the queue."));
    await a.result().then(a.end);
    expect((await attempt.ended).ending.outcome).toBe("completed");
  });

  test("a result drops the wait, so the reply is expired", async () => {
    const { a, turn } = await talking();
    await a.ask("b");
    const b = await turn("b");
    expect(await a.result()).toMatchObject(accepted());
    expect(await b.reply("a")).toMatchObject(refusal("expired", "a finished without the answer"));
  });
});

describe("wfa send and reply", () => {
  test("no-route, to a stranger and on a route that only answers; none-owed", async () => {
    const { a, turn } = await talking();
    expect(await a.send("nobody")).toMatchObject(refusal("no-route", "You can send to: b"));
    await a.send("b");
    const b = await turn("b");
    expect(await b.send("a", "Thanks!")).toMatchObject(
      refusal("no-route", "only answers questions"),
    );
    expect(await b.reply("a")).toMatchObject(refusal("none-owed"));
  });

  test("peer-stopped, and closed for the reply to a closed asker", async () => {
    const run = await byHand(async (wf) => {
      const { a } = await pair(wf, { both: true });
      await Promise.all([result(a), asked.opened.then(() => a.close())]);
    });
    const asked = gate();
    await (await run.turn("a")).ask("b");
    const b = await run.turn("b");
    asked.release();
    await expect.poll(() => b.send("a")).toMatchObject(refusal("peer-stopped"));
    expect(await b.reply("a")).toMatchObject(refusal("closed"));
  });

  test("too-large counts bytes", async () => {
    const { a, turn } = await talking();
    expect(await a.send("b", "é".repeat(8193))).toMatchObject(refusal("too-large", "16 KiB"));
    expect(await a.ask("b", "é".repeat(8192))).toMatchObject(accepted());
    expect(await (await turn("b")).reply("a", "x".repeat(16_385))).toMatchObject(
      refusal("too-large"),
    );
  });

  test("awaiting, and a reminder of each open question apart from a command's output", async () => {
    const { a, turn } = await talking();
    expect((await a.ask("b")).reminder).toBeUndefined();
    expect(await a.ask("b")).toMatchObject(refusal("awaiting"));
    expect(await a.send("b")).toMatchObject({
      text: expect.stringMatching(/^Sent\. b reads it [^\n]*\n$/),
      reminder: expect.stringContaining("You have asked b."),
    });
    expect((await (await turn("b")).send("nobody")).reminder).toContain("wfa reply a");
  });

  test("unsupported, only where the harness cannot resume", async () => {
    const run = await byHand(async (wf) => {
      const a = await wf.agents.open({ key: "a", runtime: "forgetful" });
      await wf.messages.allow({ from: a, to: (await open(wf, "b"))[0], purpose: "Talk." });
      await result(a);
    });
    const a = await run.turn("a");
    expect(a.prompt).not.toContain("--await-reply");
    expect(await a.ask("b")).toMatchObject(refusal("unsupported", "name a file"));
  });

  test("cycle, through others too", async () => {
    const run = await byHand(async (wf) => {
      const [a, b, c] = await open(wf, "a", "b", "c");
      for (const between of [
        [a, b],
        [b, c],
        [c, a],
      ])
        await wf.messages.allow({ between, purpose: "Talk." });
      await result(a);
    });
    await (await run.turn("a")).ask("b");
    await (await run.turn("b")).ask("c");
    const c = await run.turn("c");
    expect(await c.ask("a")).toMatchObject(refusal("cycle"));
    expect(await c.send("a")).toMatchObject(accepted("when its current turn ends"));
  });

  test("limit keeps room for the answer", async () => {
    const { a, turn } = await talking({ maxMessages: 3 });
    expect(await a.ask("b")).toMatchObject(accepted("now, in a turn of its own"));
    await a.send("b");
    expect(await a.send("b")).toMatchObject(refusal("limit"));
    const b = await turn("b");
    expect(await b.askBack("a")).toMatchObject(refusal("limit"));
    expect(await b.reply("a")).toMatchObject(accepted());
  });

  test("a route's last message cannot be a question", async () => {
    const { a } = await talking({ maxMessages: 1 });
    expect(await a.ask("b")).toMatchObject(refusal("limit", "room for its answer"));
    expect(await a.send("b")).toMatchObject(accepted());
  });

  test("inbox-full at 16 unread, which wfa peers counts", async () => {
    const { a, turn } = await talking();
    await a.send("b");
    await turn("b");
    for (let n = 0; n < 16; n++) await a.send("b");
    expect(await a.send("b")).toMatchObject(refusal("inbox-full", "16"));
    expect(JSON.parse((await a.peers(true)).text)).toEqual({
      peers: [{ peer: "b", can: "send", state: "working", queued: 16, purpose: "Talk." }],
      owes: [],
    });
  });

  test("a blank message and a bad --timeout are usage errors", async () => {
    const { a } = await talking();
    expect([
      (await a.send("b", " ")).exit,
      (await a.ask("b", "?", { timeout: "soon" })).exit,
    ]).toEqual([2, 2]);
  });
});

describe("wfa tool", () => {
  async function withTools(tools) {
    const run = await byHand(async (wf) => {
      const a = await wf.agents.open({ key: "a", runtime: "codex", tools });
      return (await a.run({ prompt: "Work." })).outcome.toolCalls;
    });
    return { ...run, a: await run.turn("a") };
  }
  const input = z.object({ n: z.number() });
  const double = tool({ description: "Doubles.", input, handler: ({ n }) => ({ twice: n * 2 }) });

  test("input is checked first, a throw fails only the call, and the outcome lists the calls", async () => {
    const broken = tool({
      description: "Breaks.",
      handler: () => Promise.reject(new Error("no disk")),
    });
    const { a, attempt } = await withTools({ double, broken });
    expect(await a.tool("triple")).toMatchObject(refusal("unknown-tool", "double, broken"));
    expect(await a.tool("double", [["n", "two"]])).toMatchObject(refusal("invalid-input", "- n: "));
    expect(await a.tool("double", [["n", "2"]])).toMatchObject(accepted('{"twice":4}'));
    expect(await a.tool("broken")).toMatchObject({
      exit: 1,
      text: "The tool broken failed: no disk\n",
    });
    await a.result().then(a.end);
    expect((await attempt.ended).ending.value).toEqual([
      { name: "double", input: { n: 2 }, ok: true, output: { twice: 4 } },
      { name: "broken", ok: false, error: "no disk" },
    ]);
  });

  test("tool-busy and tool-running while a call is under way", async () => {
    const held = gate();
    const { a } = await withTools({
      double,
      slow: tool({ description: "Waits.", handler: () => held.opened }),
    });
    const slow = a.tool("slow");
    expect(await a.tool("double", [["n", "1"]])).toMatchObject(refusal("tool-busy"));
    expect(await a.result()).toMatchObject(refusal("tool-running"));
    held.release("finished");
    expect(await slow).toMatchObject(accepted("finished"));
  });

  test("64 KiB each way, and a time budget", async () => {
    const echo = tool({
      description: "Echoes.",
      input: z.string(),
      handler: (text) => text + text,
    });
    const stuck = tool({ description: "Hangs.", timeout: "1ms", handler: () => gate().opened });
    const { a } = await withTools({ echo, stuck });
    expect(await a.tool("echo", "x".repeat(65_537))).toMatchObject(
      refusal("invalid-input", "64 KiB"),
    );
    expect((await a.tool("echo", "x".repeat(40_000))).text).toContain("output is over the limit");
    expect((await a.tool("stuck")).text).toContain("the tool stuck timed out");
  });

  test("a seventeenth tool is refused at open", async () => {
    const tools = Object.fromEntries(Array.from({ length: 17 }, (_, n) => [`t${n}`, double]));
    const { attempt } = await byHand((wf) => wf.agents.open({ key: "a", runtime: "codex", tools }));
    expect((await attempt.ended).ending.reason).toContain("the limit is 16");
  });
});
