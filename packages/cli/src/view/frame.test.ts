import { stripVTControlCharacters } from "node:util";
import { initialState, NO_USAGE, Timeline } from "@awf/core";
import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { oneLine, wrap } from "./fit-text.ts";
import { liveFrame } from "./frame.tsx";

const unit = fc.constantFrom("a", "word", " ", "日本", "👩‍👩‍👧", "e\u0301", "\n", "\t", "\x1b[2J");
const text = fc.string({ unit, maxLength: 60, size: "max" });
const columns = fc.integer({ min: 30, max: 130 });

test("the live part fits the screen, with the cursor just after what was typed", () => {
  const size = fc.record({ columns, rows: fc.integer({ min: 8, max: 50 }) });
  fc.assert(
    fc.property(size, fc.nat(40), text, text, text, (size, count, said, typed, after) => {
      const agents = Array.from({ length: count }, (_, n) => ({
        key: `${["", "auth/", "auth/tests/", `child-${n}/`][n % 4]}agent-${n}`,
        status: "working" as const,
        word: "working",
        runtime: "codex",
        usage: NO_USAGE,
        latest: oneLine(said),
      }));
      const items = agents.map((_, n) => ({
        key: typed,
        status: n % 2 ? ("failed" as const) : ("running" as const),
        error: said,
        usage: NO_USAGE,
      }));
      const commands = agents.slice(count % 7 === 0 ? 0 : -(count % 7)).map(({ key }) => ({
        id: key,
        purpose: "check" as const,
        command: said,
        cwd: typed,
        startedAt: 0,
      }));
      const { lines, cursor } = liveFrame(
        {
          state: initialState("flow/r1"),
          timeline: new Timeline(),
          items,
          agents,
          commands,
          now: 0,
        },
        {
          question: { id: "1.q1", from: "agent-0", text: said, options: [said] },
          draft: { before: typed, after: `#${after}` },
          stale: false,
          behind: 0,
          afk: false,
        },
        size,
      );
      expect(lines.length).toBeLessThan(size.rows);
      for (const line of lines) expect(stringWidth(line)).toBeLessThan(size.columns);
      expect(lines.join()).not.toContain("\x1b[2J");
      const row = stripVTControlCharacters(lines[cursor.row]);
      expect(stringWidth(row.slice(0, row.indexOf("#")))).toBe(cursor.column);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("wrapping loses nothing, and sets in every row after the first", () => {
  const solid = (given: string) => given.replace(/\s/g, "");
  fc.assert(
    fc.property(text.map(oneLine), columns, (line, width) => {
      const rows = wrap(line, width);
      expect(solid(rows.join(""))).toBe(solid(line));
      for (const row of rows) expect(stringWidth(row)).toBeLessThanOrEqual(width);
      for (const row of rows.slice(1)) expect(row).toMatch(/^ {2}/);
    }),
    { seed: 1 },
  );
});

function tableOfChildren(rows: number) {
  const timeline = new Timeline();
  const stage = (stage: string, ok?: true) => ({
    stage,
    attempt: 1,
    startedAt: 0,
    result: ok && { ok },
  });
  timeline.stages.push(
    stage("all"),
    stage("auth/plan", true),
    stage("docs/plan"),
    stage("auth/fix"),
  );
  for (const child of ["auth", "docs", "auth/tests"])
    timeline.calls.push({ child, workflow: "fix", attempt: 1, startedAt: 0 });
  const agents = ["auth/coder", "docs/coder", "auth/tests/runner", "lead", "auth/critic"].map(
    (key) => {
      const status = key.endsWith("runner") ? ("asking" as const) : ("done" as const);
      return { key, status, word: status, runtime: "", usage: NO_USAGE, latest: "" };
    },
  );
  const { lines } = liveFrame(
    { state: initialState("flow/r1"), timeline, items: [], agents, commands: [], now: 0 },
    { draft: { before: "", after: "" }, stale: false, behind: 0, afk: false },
    { columns: 80, rows },
  );
  return lines.slice(2, -3).map((line) => stripVTControlCharacters(line).trimEnd());
}

test("each child heads its agents and its own children, with its stages beside it", () => {
  expect(tableOfChildren(40)).toEqual([
    "  ▶ all 0s",
    "",
    "  ✓ lead        done",
    "  ▶ auth        ✓ plan 0s → ▶ fix 0s",
    "  ✓   coder     done",
    "  ✓   critic    done",
    "  ▶   tests",
    "  ?     runner  asking",
    "  ▶ docs        ▶ plan 0s",
    "  ✓   coder     done",
  ]);
});

test("on a low screen, the agent that matters most stays, with the headings above it", () => {
  expect(tableOfChildren(12).slice(2)).toEqual([
    "  ▶ auth        ✓ plan 0s → ▶ fix 0s",
    "  ▶   tests",
    "  ?     runner  asking",
    "    4 more: 4 done",
  ]);
});
