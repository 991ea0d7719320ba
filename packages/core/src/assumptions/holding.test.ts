import fc from "fast-check";
import { expect, test } from "vitest";
import { Confirmations } from "./confirmations.ts";
import { holding, separating } from "./holding.ts";

const RUNS = { seed: 19, numRuns: 500 };
// Item 1 and item 10 show that one branch is not taken for the start of another.
const place = fc.array(fc.constantFrom("parallel#1[1]/", "parallel#1[10]/", "stage:a/"), {
  maxLength: 2,
});
const worktree = fc.constantFrom("a", "b");
const OPEN = [undefined, "overruled", "lapsed"];
const assumptions = fc
  .array(fc.record({ at: place, worktree, end: fc.constantFrom(...OPEN, "confirmed", "stands") }), {
    maxLength: 4,
  })
  .map((all) =>
    all.map((it, n) => ({
      ...it,
      id: `1.${n}`,
      branch: it.at.join(""),
      end: it.end && { kind: it.end },
    })),
  );
const intent = fc
  .record({
    kind: fc.constantFrom("lasting", "undoable", "turn", "commit", "end"),
    at: place,
    worktree: fc.option(worktree, { nil: undefined }),
  })
  .map((it) => ({ ...it, path: it.at.join("") }));
const isWithin = (inner, outer) => outer.at.every((part, n) => inner.at[n] === part);
const isOpen = ({ end }) => OPEN.includes(end?.kind);

test("nothing lasting follows an unconfirmed assumption, and nobody else touches its files", () => {
  fc.assert(
    fc.property(assumptions, intent, (assumptions, intent) => {
      const held = holding({ assumptions }, intent);
      for (const it of assumptions) {
        const [within, sameFiles] = [isWithin(intent, it), intent.worktree === it.worktree];
        const isHeld = held.includes(it);
        if (!isOpen(it)) expect(isHeld).toBe(false);
        else if (intent.kind === "end") expect(isHeld).toBe(within && isWithin(it, intent));
        else if (!within) expect(isHeld).toBe(sameFiles);
        else if (intent.kind === "lasting" || it.end?.kind === "overruled")
          expect(isHeld).toBe(true);
        else if (sameFiles) expect(isHeld).toBe(false);
        else expect(isHeld).toBe(intent.kind !== "undoable");
      }
    }),
    RUNS,
  );
});

test("a message is refused in both directions or in neither, and never within a worktree", () => {
  const side = fc.option(worktree, { nil: undefined });
  fc.assert(
    fc.property(assumptions, side, side, (assumptions, one, other) => {
      const between = separating({ assumptions }, one, other);
      expect(separating({ assumptions }, other, one)).toEqual(between);
      const rests = (key) => assumptions.some((it) => isOpen(it) && it.worktree === key);
      expect(between.length > 0).toBe(one !== other && (rests(one) || rests(other)));
    }),
    RUNS,
  );
});

test("a write takes effect at the last confirmation before it, whatever order the answers come in", () => {
  const ids = ["1.1", "1.2", "1.3"];
  fc.assert(
    fc.property(fc.shuffledSubarray(ids), fc.integer({ min: 0, max: 3 }), (answered, before) => {
      const confirmations = new Confirmations();
      for (const [n, id] of ids.entries())
        confirmations.add({ type: "assumed", id, branch: "stage:a/" }, 10 * (n + 1));
      for (const [n, id] of answered.entries())
        confirmations.add({ type: "assumption-ended", id, end: { kind: "confirmed" } }, 100 + n);
      const write = { id: "stage:a/state:x#1", start: 10 * before + 5 };
      const other = { id: "state:x#1", start: 50 };
      const isConfirmed = ids.slice(0, before).every((id) => answered.includes(id));
      const expected = before === 0 ? [write, other] : isConfirmed ? [other, write] : [other];
      expect(confirmations.inEffect([write, other])).toEqual(expected);
    }),
    RUNS,
  );
});
