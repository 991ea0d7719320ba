import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { asObject } from "@awf/harness";
import { httpError, say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { pi } from "./index.ts";
import { drain, NEVER, realPi, skipWherePiCannotRun } from "./test-support/real-pi.ts";

skipWherePiCannotRun();

/** 90 fresh and 10 cached input tokens and 20 output tokens, at the scripted prices. */
const COST_PER_REPLY = (90 * 3 + 10 * 0.3 + 20 * 15) / 1e6;

test("a turn and a compaction have their cost, which is unknown for an unpriced model", async () => {
  const { open } = await realPi(({ step }) => (step === 0 ? shell("true") : say("ok")));
  const session = await open();
  const turn = await drain(session.turn("One", NEVER));
  expect(turn.usage.costUsd).toBeCloseTo(2 * COST_PER_REPLY, 9);

  const compaction = await drain(session.compact?.("Be brief", NEVER));
  expect(compaction.usage.costUsd).toBeCloseTo(COST_PER_REPLY, 9);
  expect(await drain(session.compact?.(undefined, NEVER))).toMatchObject({
    ending: { kind: "completed" },
    usage: { outputTokens: 0 },
  });

  await session.release();
  const unpriced = await open({ resume: session.ref, model: "unpriced" });
  const { usage } = await drain(unpriced.turn("Two", NEVER));
  expect(usage).toEqual({ inputTokens: 200, cachedInputTokens: 20, outputTokens: 40 });
});

test("the effort reaches the model, and a resumed session takes another", async () => {
  const { open, requests } = await realPi(() => say("ok"));
  const session = await open({ effort: "low" });
  await drain(session.turn("One", NEVER));
  await session.release();
  await drain((await open({ resume: session.ref, effort: "high" })).turn("Two", NEVER));
  expect(requests.map(({ effort }) => effort)).toEqual(["low", "high"]);
});

test("an error that pi's own retry gets past does not end the turn", async () => {
  const replies = [httpError(529), say("Recovered")];
  const { open } = await realPi(() => replies.shift() ?? say("ok"), { retries: 1 });
  expect(await drain((await open()).turn("Go", NEVER))).toMatchObject({
    events: [{ kind: "text", text: "Recovered" }],
    ending: { kind: "completed" },
  });
});

test("steering that comes as pi settles is still read within the turn", async () => {
  const { open, home, requests } = await realPi(() => say("ok"));
  await mkdir(join(home, ".pi/agent/extensions"));
  await writeFile(
    join(home, ".pi/agent/extensions/linger.js"),
    `let held = false;
    export default (pi) => pi.on("agent_settled", async (_, { ui }) => {
      if (!held) held = await ui.confirm("Settle?", "");
    });`,
  );
  const session = await open();
  const { ending } = await drain(session.turn("Work", NEVER), async (event) => {
    if (event.kind !== "permission") return;
    expect(await session.steer?.("One more thing")).toBe(true);
    await session.answer?.(event.id, { kind: "allow" });
  });
  expect(ending).toEqual({ kind: "completed" });
  expect(requests.map(({ prompt }) => prompt)).toEqual(["Work", "One more thing"]);
});

test("a session goes on in a new folder, and is lost once its file is emptied", async () => {
  const { open, root } = await realPi(({ step }) => (step ? say("ok") : shell("pwd > where")));
  const session = await open();
  await session.release();
  const moved = await open({ resume: session.ref, cwd: root });
  await drain(moved.turn("Where?", NEVER));
  expect(await readFile(join(root, "where"), "utf8")).toBe(`${root}\n`);

  await writeFile(String(asObject(session.ref.memo)?.file), "");
  await expect(open({ resume: session.ref })).rejects.toMatchObject({
    failure: { sessionLost: true },
  });
});

test("an unknown model and a skill that pi passes over are refused at once", async () => {
  const { open, cwd } = await realPi(() => say("ok"));
  await expect(open({ model: "no-such-model" })).rejects.toMatchObject({
    failure: { reason: expect.stringContaining('"no-such-model" not found'), retryable: false },
  });
  await writeFile(join(cwd, "SKILL.md"), "No front matter.");
  await expect(open({ skills: [{ name: "bare", path: cwd }] })).rejects.toThrow(
    /did not load the skill "bare".*description/,
  );
});

test("without credentials pi is not logged in, and a turn says how to log in", async () => {
  const { open, env, home } = await realPi(() => say("ok"));
  const cli = await pi.detect(env);
  const loggedIn = () => cli.found && cli.loggedIn?.();
  expect(await loggedIn()).toBe(true);

  await rm(join(home, ".pi"), { recursive: true });
  expect(await loggedIn()).toBe(false);
  expect((await drain((await open()).turn("Go", NEVER))).ending).toEqual({
    kind: "failed",
    reason: "pi has no working login: No API key found for the selected model.",
    retryable: false,
    login: "pi auth login <provider>",
  });
});
