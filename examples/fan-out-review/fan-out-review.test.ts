import { answer, noAnswer, testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import workflow, { Check, Findings } from "./fan-out-review.ts";

test("refuted findings go, and one stuck agent does not hold up the rest", async () => {
  const claims = ["off by one", "imagined", "hard to tell"];
  const run = await testWorkflow(workflow, {
    args: { files: ["a.ts", "b.ts"] },
    agents: {
      "reviewer-0": answer(Findings, { findings: claims.map((claim, line) => ({ line, claim })) }),
      "reviewer-1": noAnswer.hang(),
      "verifier-*": answer(Check, ({ prompt }) => ({ holds: !prompt.includes("imagined") })),
      "verifier-0-2": noAnswer.failed("overloaded"),
    },
  });

  expect(workflow.present(run.value).split("\n")).toEqual([
    "a.ts:0 off by one",
    "a.ts:2 hard to tell (unverified)",
    "b.ts: not reviewed (reviewer-1 did not finish within 15m)",
  ]);
});
