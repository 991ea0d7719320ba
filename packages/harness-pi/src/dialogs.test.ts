import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Answer } from "@awf/harness";
import { callTool, type Script, say } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { drain, NEVER, realPi, skipWherePiCannotRun } from "./test-support/real-pi.ts";

skipWherePiCannotRun();

const writeToPrompt: Script = ({ step, prompt }) =>
  step === 0 ? callTool("write", { path: prompt, content: "paint" }) : say("ok");

const askTwo: Script = ({ step }) =>
  step === 0
    ? callTool("ask_user", { questions: [{ question: "Colour?" }, { question: "Size?" }] })
    : say("ok");

test("a write outside the workspace happens only once it is allowed", async () => {
  const { open, root, cwd, requests } = await realPi(writeToPrompt);
  const session = await open();
  async function write(path: string, answer: Answer) {
    const { events } = await drain(
      session.turn(path, NEVER),
      (event) => event.kind === "permission" && session.answer?.(event.id, answer),
    );
    const asked = events.flatMap((event) => (event.kind === "permission" ? event.text : []));
    return { asked, written: existsSync(join(cwd, path)) };
  }
  const decline = { kind: "decline", message: "Not there." } as const;
  const asked = [`write ${join(root, "outside")}`];

  expect(await write("inside", decline)).toEqual({ asked: [], written: true });
  expect(await write("../outside", decline)).toEqual({ asked, written: false });
  expect(requests.at(-1)?.toolResults).toEqual(["Not there."]);
  expect(await write("../outside", { kind: "allow" })).toEqual({ asked, written: true });
});

test("with full permissions nothing is asked", async () => {
  const { open, root } = await realPi(writeToPrompt);
  await drain((await open({ permissions: { level: "full" } })).turn("../outside", NEVER));
  expect(existsSync(join(root, "outside"))).toBe(true);
});

test("the model reads which of its questions nobody answered", async () => {
  const { open, requests } = await realPi(askTwo);
  const session = await open();
  const answer = { kind: "answers", answers: [null, "Large"] } as const;
  await drain(session.turn("Ask", NEVER), (e) => "id" in e && session.answer?.(e.id, answer));
  expect(requests.at(-1)?.toolResults).toEqual([
    expect.stringMatching(/^Colour\?\n\(Nobody answered.*\n\nSize\?\nLarge$/),
  ]);
});

test("an interrupt withdraws an open question, and the model is not asked again", async () => {
  const { open, requests } = await realPi(askTwo);
  const session = await open();
  const stop = new AbortController();
  const { ending } = await drain(session.turn("Ask", stop.signal), async (event) => {
    if (event.kind !== "question") return;
    stop.abort();
    expect(await session.answer?.(event.id, { kind: "answers", answers: ["Red"] })).toBe(false);
  });
  expect(ending).toEqual({ kind: "interrupted" });
  expect(requests).toHaveLength(1);
});
