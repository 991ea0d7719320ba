import { defineWorkflow, z } from "@awf/workflow";

export const Findings = z.object({
  findings: z.array(z.object({ line: z.number().int(), claim: z.string() })),
});
export const Check = z.object({ holds: z.boolean() });

export default defineWorkflow({
  meta: {
    name: "fan-out-review",
    description: "Reviews files side by side, and verifies each finding",
  },
  args: z.object({ files: z.array(z.string()).min(1).describe("The files to review") }),

  async run(wf, { files }) {
    const review = async (file: string, index: number) => {
      const reviewer = await wf.agents.open({ key: `reviewer-${index}`, runtime: "codex" });
      const prompt = `List the bugs in ${file}. Leave style alone.`;
      const { outcome } = await reviewer.run({
        prompt,
        schema: Findings,
        label: file,
        timeout: "15m",
      });
      await reviewer.close();
      if (!outcome.answered) return { file, unreviewed: outcome.reason, findings: [] };

      // A fresh agent for each claim: the one that made it would only agree with itself.
      const checked = await wf.parallel(outcome.value.findings, async (finding, n) => {
        const verifier = await wf.agents.open({ key: `verifier-${index}-${n}`, runtime: "claude" });
        const { outcome: check } = await verifier.run({
          prompt: `Try to refute this claim about ${file}, line ${finding.line}: ${finding.claim}`,
          schema: Check,
          timeout: "10m",
        });
        await verifier.close();
        if (check.answered && !check.value.holds) return [];
        return [{ ...finding, verified: check.answered }];
      });
      return { file, findings: checked.flat() };
    };
    return wf.parallel(files, review, { concurrency: 4 });
  },

  present: (reviews) =>
    reviews
      .flatMap(({ file, unreviewed, findings }) => [
        ...(unreviewed ? [`${file}: not reviewed (${unreviewed})`] : []),
        ...findings.map(
          ({ line, claim, verified }) =>
            `${file}:${line} ${claim}${verified ? "" : " (unverified)"}`,
        ),
      ])
      .join("\n") || "No findings.",
});
