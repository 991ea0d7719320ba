import type { Entry } from "@awf/core";
import { expect, it } from "vitest";
import { recap } from "./recap.ts";

const agent = "a";
const task = (operation: string, prompt: string) => ({
  type: "operation-started",
  agent,
  operation,
  task: { prompt },
});
const turn = (carries: string[], ...inside: object[]) => [
  { type: "turn-started", agent, carries },
  ...inside,
  { type: "turn-ended", agent, heard: true },
];
const message = (id: string, from: string, to: string, text: string, more = {}) => ({
  type: "message",
  ...{ id, from, to, text, ...more },
});
const answered = (value: unknown) => ({
  type: "operation-ended",
  agent,
  outcome: { kind: "answered", value },
});
const recapOf = (entries: object[], operation: string) =>
  recap(entries as Entry[], agent, operation);

it("gives what the agent said and read, and leaves an unread answer to the turn", () => {
  const text = recapOf(
    [
      task("1", "Plan."),
      message("1.1", "b", agent, "Mind the tests."),
      message("1.2", "b", "c", "Not for a."),
      ...turn(["1.1"]),
      answered({ steps: 2 }),
      task("2", "Build."),
      ...turn([], message("1.3", agent, "boss", "Ship?", { asks: {} })),
      message("1.4", "boss", agent, "Ship.", { answers: "1.3" }),
    ],
    "2",
  );
  expect(text.split("\n\n").slice(2, -1)).toEqual([
    "You were given a task:\n> Plan.",
    "b wrote to you:\n> Mind the tests.",
    'You handed back:\n> {"steps":2}',
    "You asked boss:\n> Ship?",
    "The task that you are working on:\nBuild.",
  ]);
});

it("keeps the end of a long conversation, and says what it left out", () => {
  const entries = Array.from({ length: 100 }, (_, n) => [
    task(`${n}`, `task ${n} ${"x".repeat(5000)}`),
    ...turn([]),
    answered("ok"),
  ]).flat();
  const text = recapOf([...entries, task("new", "Next.")], "new");
  expect(text.length).toBeLessThan(61_000);
  expect(text).toMatch(/The first \d+ parts are left out.*task 99 /s);
  expect(text).not.toMatch(/task 0 |Next\./);
});

it("keeps the overruling with which a task was given again", () => {
  const overruled = { participant: "lead", question: "Keep it?", assume: "Yes.", answer: "No." };
  const given = task("2", "Build.");
  const again = {
    ...given,
    task: { ...given.task, overruled: { ...overruled, withdrawn: [], sent: [] } },
  };
  expect(recapOf([again, ...turn([])], "2")).toMatch(
    /overruled it.*\n> No\.[\s\S]*again:\nBuild\./,
  );
  expect(recapOf([again, ...turn([]), answered("ok"), task("3", "Tidy.")], "3")).toContain(
    "> > No.",
  );
});
