import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { cutOff, hang, httpError, say } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { turnFailure } from "./failures.ts";
import { realCodex, runTurn } from "./test-support/real-codex.ts";

test.each([
  ["a server error", httpError(500), true, /high demand/],
  ["an overload", httpError(503), true, /503/],
  ["a stream with no ending", cutOff(), true, /stream disconnected/],
  ["a bad request", httpError(400, { message: "No such model" }), false, /^No such model$/],
])("%s fails the turn", async (_, reply, retryable, reason) => {
  const { open } = await realCodex(() => reply, { retries: 0 });

  expect((await runTurn(await open(), "go")).ending).toEqual({
    kind: "failed",
    retryable,
    reason: expect.stringMatching(reason),
  });
});

test("a usage limit says when to try again", async () => {
  const resetsAt = Date.UTC(2099, 4, 18, 15, 33, 20);
  const { open, env } = await realCodex(() =>
    httpError(429, { error: { type: "usage_limit_reached", resets_at: resetsAt / 1000 } }),
  );
  Object.assign(env, { TZ: process.env.TZ });

  expect((await runTurn(await open(), "go")).ending).toMatchObject({
    retryable: true,
    limited: true,
    retryAt: Date.UTC(2099, 4, 18, 15, 34),
  });
});

test("a reset time with no day is today's", () => {
  const error = { message: "Try again at 3:33 PM.", codexErrorInfo: "usageLimitExceeded" };
  const today = (hour: number, minute: number) => new Date(2030, 0, 2, hour, minute).getTime();

  expect(turnFailure(error, today(9, 0)).retryAt).toBe(today(15, 34));
});

test("a refused login does not wait for codex's retries", async () => {
  const { open } = await realCodex(() => httpError(401), { retries: 100 });

  expect((await runTurn(await open(), "go")).ending).toEqual({
    kind: "failed",
    retryable: false,
    login: "codex login",
    reason: expect.stringContaining("401"),
  });
});

test("a provider's missing key is named, and is not taken for a missing login", async () => {
  const { open, env } = await realCodex(hang, { retries: 100 });
  Object.assign(env, { SCRIPTED_MODEL_KEY: undefined });

  expect((await runTurn(await open(), "go")).ending).toEqual({
    kind: "failed",
    retryable: false,
    missingVariable: "SCRIPTED_MODEL_KEY",
    reason: expect.stringMatching(/SCRIPTED_MODEL_KEY.*Set it/),
  });
});

test("a crash fails the turn and any later one, and the session resumes", async () => {
  const { open, model, processes } = await realCodex(({ prompt }) =>
    prompt === "slow" ? hang() : say("Back"),
  );
  const session = await open();
  const turn = runTurn(session, "slow");
  await expect.poll(() => model.requests).toHaveLength(1);
  await processes[0]?.end();

  expect((await turn).ending).toMatchObject({ kind: "failed", retryable: true });
  expect((await runTurn(session, "more")).ending).toMatchObject({ kind: "failed" });
  expect((await runTurn(await open({ resume: session.ref }), "go")).ending.kind).toBe("completed");
  expect(model.requests.at(-1)?.conversation).toContainEqual({ kind: "prompt", text: "slow" });
});

test("a session that is gone is lost, not empty; one that is in use is not lost", async () => {
  const { open, home, cwd } = await realCodex(() => say("Hello"));
  const session = await open();
  await runTurn(session, "go");
  const inUse = await open({ resume: session.ref }).catch((error) => error.failure);
  expect(inUse).toEqual({ reason: expect.stringContaining("writer"), retryable: false });
  await session.release();
  await rm(join(home, ".codex/sessions"), { recursive: true });

  const unknown = ["01a2abf9-7646-7682-8ccb-52f41413865b", "nonsense"].map((id) => ({ id, cwd }));
  for (const resume of [session.ref, ...unknown]) {
    expect(await open({ resume }).catch((error) => error.failure)).toEqual({
      reason: expect.stringContaining(resume.id),
      retryable: false,
      sessionLost: true,
    });
  }
});

test("a broken config.toml is named", async () => {
  const { open, home } = await realCodex(hang);
  await writeFile(join(home, ".codex/config.toml"), "model = = 1\n");

  await expect(open()).rejects.toMatchObject({
    failure: { reason: expect.stringContaining("config.toml"), retryable: false },
  });
});
