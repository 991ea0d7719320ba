import { answer, testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import pr from "./pr.js";

const HEAD = "4f2a9c1d";
const ci = (passed: boolean, commit = HEAD) =>
  ({ name: "ci", data: { commit, passed, log: "2 tests failed" } }) as const;
const owner = (text: string) => ({ name: "owner:reply", data: { text } }) as const;
const review = { name: "review", data: { text: "Handle an empty name." } } as const;
const closed = { name: "closed", data: {} } as const;

type Event = ReturnType<typeof ci | typeof owner> | typeof review | typeof closed;

/** Sends one event an hour. Scripts play the agent and git, so it needs no repository. */
async function play(...events: Event[]) {
  let pushes = 0;
  const run = await testWorkflow(pr, {
    event: { name: "opened", data: { branch: "fix-login" } },
    events: events.map((event, index) => ({ ...event, after: `${index + 1}h` as const })),
    agents: { fixer: answer("Fixed.") },
    check: { fixer: { ok: true } },
    land: { pr: { landed: true } },
    exec: {
      "git fetch *": {},
      "git pull *": {},
      "git rev-parse HEAD": { stdout: HEAD },
      "git push *": () => {
        pushes++;
        return {};
      },
    },
  });
  return { run, pushes };
}

test("a CI failure and a review comment are fixed and pushed, and the owner approves", async () => {
  const { run, pushes } = await play(ci(false), review, ci(true), owner("Yes."));

  expect(run.value).toEqual({ approved: true, commit: HEAD, fixes: 2 });
  expect(run.turnsOf("fixer")[0]?.prompt).toContain("2 tests failed");
  expect(pushes).toBe(2);
});

test("an approval does not count until CI has passed on the latest commit", async () => {
  const { run } = await play(ci(true, "0ld0ld0"), owner("yes"), closed);

  expect(run.value).toEqual({ approved: false, fixes: 0 });
});

test("after five fixes, the rest is left to the owner", async () => {
  const { run, pushes } = await play(...Array<Event>(7).fill(ci(false)), closed);

  expect(run.value).toEqual({ approved: false, fixes: 5 });
  expect(pushes).toBe(5);
});
