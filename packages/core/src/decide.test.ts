import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { apply } from "./apply.ts";
import { decide } from "./decide.ts";
import { pendingWaits } from "./queries/messages.ts";
import { initialState, type RunState, routeKey } from "./state.ts";
import { play, type Step, scripts } from "./test-support/random-runs.ts";

const SEEDED = { seed: 20_261_014, numRuns: 300 };

function forAllRuns(check: (steps: Step[]) => void): void {
  fc.assert(
    fc.property(scripts, (script) => check(play(script))),
    SEEDED,
  );
}

function entriesOf(steps: Step[]) {
  return steps.flatMap(({ entries }) => entries);
}

describe("over random runs", () => {
  it("the runs reach every way that a question ends, the caps, and near cycles", () => {
    const reached = new Map<string, number>();
    const count = (what: string) => reached.set(what, (reached.get(what) ?? 0) + 1);
    for (const { command, entries, refusal, state } of fc.sample(scripts, SEEDED).flatMap(play)) {
      if (refusal) count(`refused ${refusal.code}`);
      for (const entry of entries) {
        if (entry.type === "question-expired") count(`expired ${entry.reason}`);
        if (entry.type === "attempt-ended") count(`ended ${entry.ending.outcome}`);
        if (entry.type !== "message" || !entry.answers) continue;
        count(entry.asks ? "asked back" : command.type);
        const route = state.routes.get(routeKey(entry.from, entry.to));
        if (route?.used === route?.grant.maxMessages) count("answered at the cap");
      }
    }
    const wanted = [
      ...["reply", "holder-reply", "asked back", "answered at the cap"],
      ...["limit", "cycle", "expired", "unread-reply", "superseded"].map((c) => `refused ${c}`),
      ...["timeout", "released", "cancelled", "attempt-ended", "no-answer", "dropped"].map(
        (reason) => `expired ${reason}`,
      ),
      ...["failed", "cancelled", "interrupted"].map((outcome) => `ended ${outcome}`),
    ];
    expect(wanted.filter((what) => (reached.get(what) ?? 0) < 5)).toEqual([]);
  });

  it("every question ends exactly once, after it was asked", () => {
    forAllRuns((steps) => {
      const ids = new Set<string>();
      const open = new Set<string>();
      for (const entry of entriesOf(steps)) {
        if (entry.type === "question-expired") expect(open.delete(entry.id)).toBe(true);
        if (entry.type !== "message") continue;
        expect(ids.has(entry.id)).toBe(false);
        ids.add(entry.id);
        if (entry.answers) expect(open.delete(entry.answers)).toBe(true);
        if (entry.asks) open.add(entry.id);
      }
      expect([...open]).toEqual([]);
    });
  });

  it("no route exceeds its cap, counting an answer for each open question", () => {
    forAllRuns((steps) => {
      const room = new Map<string, number>();
      let least = 0;
      for (const entry of entriesOf(steps)) {
        if (entry.type === "route-opened") {
          room.set(routeKey(entry.grant.from, entry.grant.to), entry.grant.maxMessages);
        }
        if (entry.type !== "message" && entry.type !== "question-expired") continue;
        const key = routeKey(entry.from, entry.to);
        const taken =
          entry.type === "message" ? (entry.answers ? 0 : 1) + (entry.asks ? 1 : 0) : -1;
        const left = (room.get(key) ?? 0) - taken;
        room.set(key, left);
        least = Math.min(least, left);
      }
      expect(least).toBe(0);
    });
  });

  it("the answer to an open question is accepted whenever it can be given", () => {
    forAllRuns((steps) => {
      const refusals = steps.flatMap(({ state, now }) =>
        [...state.questions.values()].flatMap(({ id, from, to, participant, read, timeoutAt }) => {
          if (state.cancelRequested || (timeoutAt ?? Infinity) <= now) return [];
          const text = "answer";
          if (participant) {
            const answer = {
              type: "holder-reply",
              agent: from,
              to: id,
              text,
              via: "test",
            } as const;
            return decide(state, answer, now).refusal ?? [];
          }
          const turn = state.agents.get(to)?.turn;
          if (!turn || !read || state.ending) return [];
          const answer = { type: "reply", attempt: 1, agent: to, turn, peer: from, text } as const;
          return decide(state, answer, now).refusal ?? [];
        }),
      );
      expect(refusals).toEqual([]);
    });
  });

  it("waits never form a cycle", () => {
    const loops = (state: RunState, key: string, path: string[]): boolean => {
      const agent = state.agents.get(key);
      if (!agent || path.includes(key)) return agent !== undefined;
      return pendingWaits(agent).some(({ peer }) => loops(state, peer, [...path, key]));
    };
    forAllRuns((steps) => {
      const looping = steps.find(({ state }) =>
        [...state.agents.keys()].some((key) => loops(state, key, [])),
      );
      expect(looping?.command).toBeUndefined();
    });
  });

  it("every message to an agent is heard, or recorded as undelivered", () => {
    forAllRuns((steps) => {
      const unread = new Set<string>();
      const carried = new Map<string, string[]>();
      for (const entry of entriesOf(steps)) {
        if (entry.type === "message" && entry.to !== entry.participant) unread.add(entry.id);
        if (entry.type === "undelivered") unread.delete(entry.id);
        if (entry.type === "turn-started") carried.set(entry.agent, [...entry.carries]);
        if (entry.type === "messages-shown") carried.get(entry.agent)?.push(...entry.carries);
        if (entry.type === "turn-ended" && entry.heard) {
          for (const id of carried.get(entry.agent) ?? []) unread.delete(id);
        }
      }
      expect([...unread]).toEqual([]);
    });
  });

  it("replaying the stored entries gives the live state", () => {
    forAllRuns((steps) => {
      let replayed = initialState("w/1");
      for (const [index, { entries, state }] of steps.entries()) {
        replayed = (JSON.parse(JSON.stringify(entries)) as typeof entries).reduce(apply, replayed);
        if (index % 25 === 0 || index === steps.length - 1) expect(replayed).toEqual(state);
      }
    });
  });
});
