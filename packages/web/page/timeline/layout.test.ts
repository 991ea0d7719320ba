import type { Entry } from "@awf/client";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { day } from "../format.ts";
import { axisLabelsOf } from "./axis-labels.ts";
import { captionsOf } from "./captions.ts";
import { BAR_PX, geometryOf } from "./geometry.ts";
import { neighbour } from "./neighbour.ts";
import { rowsOf } from "./rows.ts";
import { type Lane, type TimelineData, timelineDataOf } from "./timeline-data.ts";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const NOON = new Date(2030, 2, 4, 12).getTime();

afterEach(() => void vi.unstubAllEnvs());

function timeline(...entries: object[]) {
  return timelineDataOf(entries.flat().map((entry) => ({ at: NOON, ...entry })) as Entry[], []);
}

function task(agent: string, branch: string, { from = NOON, to = NOON + HOUR, turn = 1 } = {}) {
  return [
    { type: "agent-opened", agent, at: from },
    { type: "operation-started", agent, task: { step: `${branch}turn:${agent}#1` }, at: from },
    { type: "turn-started", agent, turn: `${agent}:${turn}`, kind: "first", carries: [], at: from },
    { type: "turn-ended", agent, ending: "completed", at: to },
  ];
}

function drawn(
  told: TimelineData,
  end: number,
  { folded = false, width = 1000, start = NOON } = {},
) {
  const rows = rowsOf(told, () => folded);
  return geometryOf(told, rows, { start, end }, width);
}

const item = (branch: string, key: string) => ({ type: "item-started", branch, key });
const [ONE, TWO] = ["stage:s/parallel#1[1]/", "stage:s/parallel#1[11]/"];

test("an agent belongs to the outermost item around its tasks, unless it also works elsewhere", () => {
  const inner = `${ONE}parallel#1[0]/`;
  const { lanes } = timeline(
    [item(ONE, "one"), item(TWO, "two"), item(inner, "inner")],
    task("deep", inner),
    task("coder", TWO),
    [...task("shared", ONE), ...task("shared", TWO), ...task("shared", TWO)],
    [...task("lead", ""), ...task("lead", ONE)],
  );
  expect(Object.fromEntries(lanes.map(({ key, item }) => [key, item]))).toEqual({
    deep: "one",
    coder: "two",
    shared: undefined,
    lead: undefined,
  });
});

test("however items are folded, each lane has one track, inside its own row or its item's", () => {
  const items = fc.array(fc.option(fc.constantFrom("a", "b", "c"), { nil: undefined }), {
    maxLength: 30,
  });
  fc.assert(
    fc.property(items, fc.subarray(["a", "b", "c"]), (items, folded) => {
      const lanes = items.map((item, n): Lane => ({ key: `n${n}`, kind: "agent", item }));
      const rows = rowsOf({ lanes, stages: [] }, ({ key }) => folded.includes(key));
      const told = { lanes, marks: [], stages: [], pauses: [] };
      const { tracks, rowHeight } = geometryOf(told, rows, { start: 0, end: 1 }, 1000);
      expect(tracks.size).toBe(lanes.length);
      for (const lane of lanes) {
        const { row = -1, y = 0, bar = 0 } = tracks.get(lane.key) ?? {};
        const shares = items.filter((item) => item === lane.item).length > 1;
        expect(rows[row]).toMatchObject(
          shares && folded.includes(lane.item ?? "") ? { key: lane.item } : { lane },
        );
        expect(Math.abs(y - (row + 0.5) * rowHeight) + bar / 2).toBeLessThan(BAR_PX / 2 + 0.01);
      }
    }),
    { seed: 1 },
  );
});

test("the arrow keys follow the rows as they are drawn, and a turn keeps its recorded number", () => {
  const told = timeline(
    [item(ONE, "one"), item(TWO, "two")],
    task("a", ONE),
    task("b", TWO),
    task("c", ONE, { turn: 7 }),
  );
  const below = neighbour(told.marks, drawn(told, NOON + HOUR), 0, "ArrowDown");
  expect(told.marks[below ?? -1]).toMatchObject({ lane: "c", number: 7 });
});

test("a request is one wait of the code, with its latest text, and its words lie clear of the next", () => {
  const request = (id: string, participant: string, text: string, at: number) => [
    { type: "participant-connected", participant },
    { type: "request", id, participant, text, at },
  ];
  const told = timeline(
    request("1.r1", "owner", "Ship?", NOON),
    request("1.r1", "owner", "Reminder: ship?", NOON + DAY),
    request("2.r1", "director", "No answer.", NOON + 2 * DAY),
    { type: "request-ended", id: "2.r1", end: { kind: "answered" }, at: NOON + 3 * DAY },
    {
      type: "request-ended",
      id: "1.r1",
      end: { kind: "expired", detail: "it went on" },
      at: NOON + 3 * DAY,
    },
  );
  expect(told.lanes.map(({ key }) => key)).toEqual(["awf", "owner", "director"]);
  expect(told.marks).toMatchObject([
    { kind: "wait", lane: "awf", on: "owner", text: "Reminder: ship?", ending: "it went on" },
    { kind: "wait", lane: "awf", on: "director", start: NOON + 2 * DAY, ending: "answered" },
  ]);
  const at = drawn(told, NOON + 3 * DAY);
  const [owner] = captionsOf(told.marks, at);
  expect(owner?.text).toMatch(/^waits for owner/);
  expect(owner?.x).toBeLessThan(at.scale.x(NOON + 2 * DAY));
});

test("the axis has dates only when the run spans days, and then on both sides of a fold", () => {
  const dates = (gap: number, width: number) => {
    const later = { from: NOON + gap, to: NOON + gap + HOUR };
    const at = drawn(timeline(task("a", ""), task("a", "", later)), later.to, { width });
    return [...new Set(axisLabelsOf(at).map(({ date }) => date))];
  };
  expect(dates(3 * HOUR, 1000)).toEqual([undefined]);
  for (const width of [240, 1000])
    expect(dates(3 * DAY, width)).toEqual([NOON, NOON + 3 * DAY].map(day));
});

test("ticks that are a day apart fall on the reader's midnight", () => {
  vi.stubEnv("TZ", "Asia/Kolkata");
  const end = NOON + 8 * DAY;
  const { ticks } = drawn(timeline(task("a", "", { to: end })), end).scale;
  expect(new Date(NOON).getTimezoneOffset()).toBe(-330);
  expect(ticks.map((tick) => new Date(tick).toTimeString().slice(0, 5))).toEqual(
    Array(8).fill("00:00"),
  );
});

test("a child's row has its stages, which overlap another's, and folds its own children too", () => {
  const stage = (type: string, stage: string, at: number) => ({ type, stage, at, result: {} });
  const told = timeline(
    { type: "participant-connected", participant: "owner" },
    [stage("stage-started", "auth/plan", 1), stage("stage-started", "docs/plan", 2)],
    stage("stage-ended", "auth/plan", 3),
    ["auth/tests/runner", "auth", "auth/coder"].flatMap((agent) => task(agent, "")),
  );
  const outline = (folded?: string) =>
    rowsOf(told, ({ key }) => key === folded).map(
      (row) => " ".repeat(row.depth) + (row.kind === "lane" ? row.lane.key : `${row.key}:`),
    );
  const inAuth = [" auth/coder", " auth/tests:", "  auth/tests/runner"];
  expect(outline()).toEqual(["auth", "auth:", ...inAuth, "docs:", "owner"]);
  expect(outline("auth")).toEqual(["auth", "auth:", "docs:", "owner"]);

  const { rows, tracks } = drawn(told, NOON + HOUR, { folded: true });
  expect(["auth/coder", "auth/tests/runner"].map((key) => tracks.get(key)?.row)).toEqual([1, 1]);
  const ends = rows.flatMap((row) =>
    row.kind === "child" ? row.stages.map(({ end }) => end) : [],
  );
  expect(ends).toEqual([3, undefined]);
});
