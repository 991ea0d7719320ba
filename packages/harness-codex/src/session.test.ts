import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { hang, type Script, say, shell, USAGE_PER_REPLY } from "@awf/scripted-model";
import { describe, expect, test } from "vitest";
import { codex } from "./index.ts";
import { realCodex, runTurn } from "./test-support/real-codex.ts";

const work: Script = ({ step }) => (step === 0 ? shell("echo $((6 * 7))") : say("Done"));

const replies = (count: number) => ({
  inputTokens: USAGE_PER_REPLY.inputTokens * count,
  cachedInputTokens: USAGE_PER_REPLY.cachedInputTokens * count,
  outputTokens: USAGE_PER_REPLY.outputTokens * count,
});

// The conformance suite runs the default model, whose tools are called in another way.
describe("with a model that has plain tools", () => {
  const name = "gpt-5.5";

  test("turns share a process, go on in another, and are each billed alone", async () => {
    const { open, model, processes, home } = await realCodex(work);
    const readConfig = () => readFile(join(home, ".codex/config.toml"), "utf8");
    const config = await readConfig();
    const done = {
      progress: [
        { kind: "tool", name: "shell", text: "echo $((6 * 7))" },
        { kind: "text", text: "Done" },
      ],
      ending: { kind: "completed" },
      usage: replies(2),
    };

    const first = await open({ model: name, effort: "high" });
    expect(model.requests).toEqual([]);
    expect(await runTurn(first, "one")).toEqual(done);
    expect(await runTurn(first, "two")).toEqual(done);
    expect(processes).toHaveLength(1);
    await Promise.all([first.release(), first.release()]);

    const second = await open({ model: name, effort: "low", resume: first.ref });
    expect(await runTurn(second, "three")).toEqual(done);
    expect(second.ref.id).toBe(first.ref.id);

    const last = model.requests.at(-1);
    const prompts = last?.conversation.filter(({ kind }) => kind === "prompt");
    expect(prompts?.map(({ text }) => text)).toEqual(["one", "two", "three"]);
    expect(last?.tools).toContain("exec_command");
    expect([model.requests[0]?.effort, last?.effort]).toEqual(["high", "low"]);
    expect(last?.model).toEqual(name);
    expect(await readConfig()).toBe(config);
  });

  test("an interrupted turn is billed, and stays in the session", async () => {
    const { open, model } = await realCodex((request) =>
      request.prompt === "slow" && request.step > 0 ? hang() : work(request),
    );
    const session = await open({ model: name });
    const abort = new AbortController();
    const turn = runTurn(session, "slow", abort.signal);
    await expect.poll(() => model.requests).toHaveLength(2);
    abort.abort();
    expect(await turn).toMatchObject({ ending: { kind: "interrupted" }, usage: replies(1) });
    await session.release();

    const next = await runTurn(await open({ model: name, resume: session.ref }), "again");
    expect(next).toMatchObject({ ending: { kind: "completed" }, usage: replies(2) });
    expect(model.requests.at(-1)?.conversation).toContainEqual({ kind: "prompt", text: "slow" });
  });
});

test("a session that died before its first prompt resumes", async () => {
  const { open, processes } = await realCodex(work);
  const { ref } = await open();
  await processes[0]?.end();
  const resumed = await open({ resume: ref });

  expect((await runTurn(resumed, "one")).ending).toEqual({ kind: "completed" });
  expect(resumed.ref.id).toBe(ref.id);
});

test("tokens that a stale ref never counted go to the next turn", async () => {
  const { open } = await realCodex(work);
  const session = await open();
  const { ref } = session;
  await runTurn(session, "one");
  await session.release();

  expect((await runTurn(await open({ resume: ref }), "two")).usage).toEqual(replies(4));
});

test("a turn that is aborted beforehand sends nothing, and one aborted at once ends", async () => {
  const { open, model } = await realCodex(hang);
  const session = await open();
  expect((await runTurn(session, "no", AbortSignal.abort())).ending.kind).toBe("interrupted");

  const abort = new AbortController();
  const turn = runTurn(session, "barely", abort.signal);
  abort.abort();
  expect((await turn).ending.kind).toBe("interrupted");
  expect(model.requests.map(({ prompt }) => prompt)).not.toContain("no");
});

test("releasing a session interrupts its turn", async () => {
  const { open, model } = await realCodex(hang);
  const session = await open();
  const turn = runTurn(session, "slow");
  await expect.poll(() => model.requests).toHaveLength(1);
  await session.release();

  expect((await turn).ending).toEqual({ kind: "interrupted" });
});

test.each([[["shared"]], [[]]])(
  "a fork that is released unprompted stays as it was made, after the prompts %j",
  async (shared) => {
    const { open, optionsWith, model, home } = await realCodex(work);
    const readConfig = () => readFile(join(home, ".codex/config.toml"), "utf8");
    const config = await readConfig();
    const original = await open();
    for (const prompt of shared) await runTurn(original, prompt);
    const copy = await codex.fork?.(original.ref, optionsWith());
    const resume = copy?.ref;
    await copy?.release();
    await runTurn(original, "later");

    expect((await runTurn(await open({ resume }), "own")).usage).toEqual(replies(2));
    const prompts = model.requests.at(-1)?.conversation.filter(({ kind }) => kind === "prompt");
    expect(prompts?.map(({ text }) => text)).toEqual([...shared, "own"]);
    expect(await readConfig()).toBe(config);
  },
);

test("a compaction gets its instructions, and is billed alone", async () => {
  const { open, model } = await realCodex(work);
  const session = await open();
  await runTurn(session, "one");
  const events = [];
  const { signal } = new AbortController();
  for await (const event of session.compact?.("Keep the ports.", signal) ?? []) events.push(event);

  expect(events.at(-1)).toEqual({
    kind: "ending",
    ending: { kind: "completed" },
    usage: replies(1),
  });
  const summarised = model.requests.map(({ body }) => JSON.stringify(body));
  expect(summarised.filter((body) => body.includes("Keep the ports."))).toHaveLength(1);
  const next = await runTurn(session, "two", signal, undefined, { afterCompaction: "said-twice" });
  expect([next.usage, next.compacted]).toEqual([replies(2), undefined]);
  expect(JSON.stringify(model.requests.at(-1)?.body).includes("said-twice")).toBe(false);
  expect(JSON.stringify(model.requests.at(-1)?.body)).not.toContain("Keep the ports.");
});
