import type { Report } from "@awf/client";
import { expect, test } from "vitest";
import { linkTo } from "../state/address.ts";
import { sectionsOf } from "./sections.ts";

const usage = (costUsd: number) => ({
  inputTokens: 1000,
  cachedInputTokens: 0,
  outputTokens: 200,
  costUsd,
});
const of = (ref: string) => ({ ref, at: 0, next: [] });
const NOTHING: Report = {
  at: 0,
  needsYou: [],
  failed: [],
  ready: [],
  underWay: [],
  costs: [],
  usage: usage(0),
};

function lines(report: Partial<Report>) {
  return sectionsOf({ ...NOTHING, ...report }).flatMap(({ title, summary, rows }) => [
    `${title}: ${summary}`,
    ...rows.map(({ leadsTo, facts }) => {
      const told = facts.map(({ words, code }) => (code ? `${words} ${code}` : words));
      return `${linkTo(leadsTo)} ${told.filter((fact) => !fact.startsWith("since")).join(", ")}`;
    }),
  ]);
}

test("each row has its facts, and leads to its card, its item or its run", () => {
  const diff = { files: 2, insertions: 30, deletions: 4 };
  expect(
    lines({
      underWay: [{ ...of("w/5"), status: "parked", reason: "waits for ci" }],
      ready: [{ ...of("do/4"), item: "a b", branch: "awf/a", onto: "main", diff, check: "make" }],
      failed: [
        { ...of("do/4"), status: "completed", item: "c", reason: "It threw." },
        { ...of("w/3"), status: "timed-out", stage: "plan", reason: "Too slow." },
      ],
      needsYou: [
        { ...of("w/1"), kind: "question", id: "1.1", from: "a", participant: "boss", text: "?" },
        { ...of("w/1"), kind: "request", id: "1.r1", participant: "owner" },
        { ...of("w/2"), kind: "held", code: "login", why: "Logged out." },
      ],
    }),
  ).toEqual([
    "Needs you: 3",
    "#/?card=w%2F1+1.1 a asks boss",
    "#/?card=w%2F1+1.r1 waits for a reply from owner",
    "#/runs/w/2 held (login)",
    "Failed: 2",
    "#/runs/do/4?item=c failed",
    "#/runs/w/3 timed out in stage plan",
    "Ready: 1",
    "#/runs/do/4?item=a+b on awf/a, landed on main, 2 files +30 -4, passed make",
    "Running or waiting: 1",
    "#/runs/w/5 parked, waits for ci",
  ]);
});

test("the cost has the total of all runs, and rows for the ten dearest", () => {
  const costs = Array.from({ length: 12 }, (_, n) => ({ ...of(`w/${n}`), usage: usage(n) }));
  const [title, dearest, ...others] = lines({ costs, usage: usage(66) });
  expect(title).toBe("Cost: 1,200 tokens, $66.00, in 12 runs; the dearest 10 follow");
  expect(dearest).toBe("#/runs/w/11 1,200 tokens, $11.00");
  expect(others).toHaveLength(9);
  expect(lines({ costs: costs.slice(-1), usage: usage(11) })).toEqual([
    "Cost: 1,200 tokens, $11.00, in 1 run",
  ]);
});
