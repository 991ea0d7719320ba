import type { AgentDescription, RunDescription, TurnSummary } from "@awf/client";
import { expect, test } from "vitest";
import { agentBadge, canRetry } from "./wording.ts";

const open = { operations: [{}] };
const ended = (outcome: string) => ({ operations: [{ outcome }] });

test.each([
  ["not started", { operations: [] }, "running"],
  ["working", { ...open, state: "working" }, "running"],
  ["waits for a reply", { ...open, state: "awaiting" }, "running"],
  ["waits for lead", open, "parked", { questions: [{ from: "a", to: "lead" }] }],
  ["waits", open, "parked"],
  ["waits to retry", { ...open, state: "working" }, "running", {}, "failed"],
  ["failed", open, "parked", { held: { code: "login" } }, "failed"],
  ["failed: blocked", ended("blocked"), "completed"],
  ["done", ended("answered"), "failed"],
  ["unfinished", { ...open, limit: { until: 0 } }, "interrupted", {}, "interrupted"],
] as const)("an agent is shown as: %s", (text, agent, outcome, run = {}, ending = "completed") => {
  const verdict = agentBadge(
    { key: "a", state: "stopped", ...agent } as unknown as AgentDescription,
    { ending } as TurnSummary,
    { outcome, questions: [], ...run } as unknown as RunDescription,
  );
  expect(verdict.text).toBe(text);
});

test("Retry is not offered where only a flag of the command gets the run further", () => {
  const goOn = {
    action: "continue",
    label: "",
    command: "awf run w.ts --id 1 --continue",
  } as const;
  expect([canRetry([goOn]), canRetry([{ ...goOn, needsFlags: true }])]).toEqual([true, false]);
  expect(canRetry([{ action: "cancel", label: "", command: "awf cancel w/1" }])).toBe(false);
});
