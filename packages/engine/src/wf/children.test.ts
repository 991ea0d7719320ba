import { answer } from "@awf/testing";
import { defineWorkflow, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { flow, open, result } from "../test-support/flows.ts";

const review = defineWorkflow({
  meta: { name: "review" },
  args: z.object({ area: z.string(), rounds: z.number().default(1) }),
  async run(wf, { area, rounds }) {
    const [reviewer] = await open(wf, "reviewer");
    const notes = await wf.stage("read", () => result(reviewer, { prompt: `Read ${area}.` }));
    const verdict = await wf.stage("judge", () => result(reviewer, { prompt: `Judge ${area}.` }));
    return { notes, verdict, rounds, key: reviewer.key, id: reviewer.id };
  },
});
const echo = { "*": answer(({ prompt }) => `re ${prompt}`) };

test("three calls run side by side, each with stages and agents of its own", async () => {
  const run = await flow(
    (wf) => wf.parallel(["a", "b", "c"], (area) => wf.call(review, { area }, { key: area })),
    { agents: echo },
  );
  expect(run.value).toEqual(
    ["a", "b", "c"].map((area) => ({
      notes: `re Read ${area}.`,
      verdict: `re Judge ${area}.`,
      rounds: 1,
      key: "reviewer",
      id: `${area}/reviewer`,
    })),
  );
});
