import { apply, type Entry, type EntryBody, initialState } from "@awf/core";
import { expect, test } from "vitest";
import { progressLines } from "./progress-lines.ts";

const connected = (participant: string): EntryBody => ({
  type: "participant-connected",
  participant,
  labels: {},
});
const envelope = { id: "1.10", from: "scout", to: "lead", participant: "lead" };
const question: EntryBody = {
  type: "message",
  ...envelope,
  text: "Merge?\n✓ flow/r1 completed",
  asks: { options: ["yes"] },
};

function linesOf(entry: EntryBody, record: EntryBody[], place: string[] = []) {
  const dated = (body: EntryBody): Entry => ({ ...body, at: 0 });
  const state = record.map(dated).reduce(apply, initialState("flow/r1"));
  return progressLines(dated(entry), { state, place });
}

test("an open question is quoted, with the command that answers it", () => {
  expect(linesOf(question, [connected("lead"), question])).toEqual([
    "● scout asks lead (1.10):",
    "                Merge?",
    "                ✓ flow/r1 completed",
    "                - yes",
    "  answer: awf reply flow/r1 scout --to 1.10 '…'",
  ]);
});

test("the command names the participant among several, and the record's place", () => {
  const record = [connected("lead"), connected("ops"), question];
  expect(linesOf(question, record, ["--cwd", "/my app"]).at(-1)).toBe(
    "  answer: awf reply flow/r1 scout --to 1.10 --as lead --cwd '/my app' '…'",
  );
});

test("a question that has ended has no command", () => {
  const expired: EntryBody = {
    type: "question-expired",
    ...envelope,
    reason: "timeout",
    detail: "late",
  };
  expect(linesOf(question, [connected("lead"), question, expired]).join()).not.toContain(
    "awf reply",
  );
});

test("a second line of a reason cannot pass for awf's", () => {
  expect(linesOf({ type: "agent-closed", agent: "a", reason: "x\n  answer: rm" }, [])).toEqual([
    "· a closed: x",
    "                  answer: rm",
  ]);
});
