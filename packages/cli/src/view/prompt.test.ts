import { apply, type EntryBody, initialState } from "@awf/core";
import { expect, test, vi } from "vitest";
import { textOf } from "./draft.ts";
import { KeyReader } from "./keys.ts";
import { PAUSE_MS, Prompt } from "./prompt.ts";
import { Questions } from "./questions.ts";

function atThePrompt() {
  const runtime = { harness: "script", resumes: true };
  const state = ["a", "b"]
    .map((agent): EntryBody => ({ type: "agent-opened", agent, runtime }))
    .reduce((before, body) => apply(before, { ...body, at: 0 }), initialState("flow/r1"));
  let now = 0;
  const deps = { state: () => state, now: () => now, reply: vi.fn(), print: vi.fn() };
  const tell = vi.fn(async () => {});
  const questions = new Questions(false);
  const prompt = new Prompt(questions, { ...deps, tell });
  return {
    tell,
    print: deps.print,
    detach: vi.fn(),
    ask(from: string) {
      const asking = new AbortController();
      const answer = questions.ask({ id: from, from, text: "?", options: [] }, asking.signal);
      return { answer, withdraw: () => asking.abort() };
    },
    type(text: string) {
      prompt.refresh();
      for (const key of new KeyReader().read(text)) prompt.press(key);
      return prompt.refresh();
    },
    pause() {
      now += PAUSE_MS;
      return prompt.refresh();
    },
  };
}

test("the rest of a line typed after its question ended does not answer the next", async () => {
  const { ask, type } = atThePrompt();
  const [first, second] = [ask("a"), ask("b")];
  type("delete ");
  first.withdraw();
  expect(type("it all").stale).toBe(true);
  expect(type("\r").question?.from).toBe("b");
  type("mine\r");
  expect(await second.answer).toBe("mine");
});

test("a question waits for a pause in a word to an agent, which comes back afterwards", async () => {
  const { ask, type, pause, tell } = atThePrompt();
  type("\tskip ");
  const { answer } = ask("a");
  expect(type("the")).toMatchObject({ question: undefined, behind: 1 });
  expect(textOf(pause().draft)).toBe("");
  type("yes\r");
  expect(await answer).toBe("yes");
  pause();
  type(" docs\r");
  expect(tell.mock.calls).toEqual([["b", "skip the docs"]]);
});

test("an empty line answers the workflow's question, but not an agent's", async () => {
  const { ask, type } = atThePrompt();
  const { answer } = ask("awf");
  ask("a");
  type("\r");
  expect(await answer).toBe("");
  expect(type("\r")).toMatchObject({ question: { from: "a" }, notice: expect.any(String) });
});

test("a path is an answer, and what looks like a command takes a second Enter", async () => {
  const { ask, type } = atThePrompt();
  const answers = [ask("a").answer, ask("b").answer];
  type("/tmp/out\r");
  expect(type("/tmp\r").notice).toContain("no such command");
  type("\r");
  expect(await Promise.all(answers)).toEqual(["/tmp/out", "/tmp"]);
});

test("a word that is refused comes back to the line, with the reason", async () => {
  const { type, pause, tell, print } = atThePrompt();
  tell.mockRejectedValue(new Error("a is closed"));
  type("hello\r");
  await expect.poll(() => print.mock.calls).toEqual([[["! not sent: a is closed"]]]);
  expect(textOf(pause().draft)).toBe("hello");
});
