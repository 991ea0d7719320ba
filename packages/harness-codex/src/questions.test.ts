import { callTool, say } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { askingCodex } from "./test-support/asking-codex.ts";
import { realCodex, runTurn } from "./test-support/real-codex.ts";

const options = ["red", "blue"];
const questions = ["Walls?", "Doors?"].map((text) => ({ text, options }));
const WAITING = callTool("request_user_input", {
  questions: questions.map(({ text }, index) => ({
    id: `q${index}`,
    header: text,
    question: text,
    options: options.map((label) => ({ label, description: label })),
  })),
});
const IN_PASSING = callTool("request_user_input_async", {
  questions: questions.map(({ text }) => ({ title: text, options })),
});

test.each([
  ["request_user_input", "gpt-5.5", WAITING, /"q0":\{"answers":\["warm grey"\]/],
  ["request_user_input_async", undefined, IN_PASSING, /Walls\?\nAnswer: warm grey\n/],
])("%s reads each answer as given, or that there was none", async (_, model, call, grey) => {
  const { attempt, asked } = await askingCodex(model);

  const told = await attempt(call, { kind: "answers", answers: ["warm grey", null] });
  expect(told).toMatch(grey);
  expect(told).toMatch(/(q1|Doors).*Nobody answered/s);
  expect(await attempt(call, { kind: "decline", message: "Wait." })).toContain("Wait.");
  expect(asked).toMatchObject(Array(2).fill({ kind: "question", questions }));
});

test("an answer after the turn's end is refused, also while the next one runs", async () => {
  let id = "";
  const late = () => session.answer?.(id, { kind: "answers", answers: ["red", "red"] });
  const { open } = await realCodex(async ({ prompt, step }) => {
    if (prompt === "next") return say(`${await late()}`);
    return step === 0 ? IN_PASSING : say("Fine");
  });
  const session = await open();
  const { progress } = await runTurn(session, "go", undefined, (event) => {
    if (event.kind === "question") id = event.id;
  });

  expect(progress).toMatchObject([{ kind: "question" }, { kind: "text", text: "Fine" }]);
  expect(await late()).toBe(false);
  expect((await runTurn(session, "next")).progress).toEqual([{ kind: "text", text: "false" }]);
});

test("an interrupt ends a turn with a question up, and the answer is then too late", async () => {
  const session = await (await realCodex(() => WAITING)).open({ model: "gpt-5.5" });
  const stop = new AbortController();
  const taken: unknown[] = [];
  const { ending } = await runTurn(session, "go", stop.signal, async (event) => {
    if (event.kind !== "question") return;
    stop.abort();
    taken.push(await session.answer?.(event.id, { kind: "answers", answers: ["red", "red"] }));
  });
  expect([ending, taken]).toEqual([{ kind: "interrupted" }, [false]]);
});
