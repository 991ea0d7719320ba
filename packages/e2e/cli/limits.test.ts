import { type Script, say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { SLOWLY, workflowFile } from "../test-support/index.ts";
import { finishes, inSeconds, limitedUntil, onSubscription } from "../test-support/usage-limits.ts";
import { START } from "../test-support/waiting-runs.ts";

const flow = (runtime: unknown) => ({
  "flow.ts": workflowFile(`async run(wf) {
    const lead = await wf.participants.connect({ key: "lead" });
    const runtime = ${JSON.stringify(runtime)};
    const dev = await wf.agents.open({ key: "dev", runtime, instructions: "Never touch prod." });
    await wf.messages.allow({ from: dev, to: lead, purpose: "Ask." });
    const { outcome } = await dev.run({ prompt: "Migrate the users table." });
    return outcome.answered ? [outcome.value, outcome.runtime] : wf.stop(outcome.reason);
  }`),
});

test("the real claude's usage limit fails the run, or with --on-limit parks it until the reset", async () => {
  const reset = inSeconds(5 * 3600);
  const claude: Script = () => limitedUntil(reset);
  const project = await onSubscription({ claude }, flow("claude"));
  expect((await project.awf(START)).stderr).toContain("use --on-limit wait");

  const parked = await project.awf([...START, "--continue", "--park", "--on-limit", "wait"]);
  expect(await project.described(), parked.stderr).toMatchObject({
    outcome: "parked",
    reason: "waiting for the usage limit of claude to reset",
    wakeAt: reset,
    agents: [{ limit: { runtimes: ["claude"], until: reset } }],
  });
  expect(project.harnessProcesses()).toEqual([]);
  expect((await project.awf(["runs", "r1"])).stdout).toContain("usage limit of claude");
});

test("the real codex takes over from a limited claude, and is told all that it needs", async () => {
  const claude: Script = ({ prompt, step }) => {
    if (prompt.includes("Keep the old column.")) return limitedUntil(inSeconds(5 * 3600));
    return step === 0 ? shell("wfa send --await-reply lead 'Drop the old column?'") : say("Asked.");
  };
  const project = await onSubscription(
    { claude, codex: finishes },
    flow(["pi", "claude", "codex"]),
  );
  const parked = await project.awf([...START, "--park"]);
  expect(parked.stderr).toContain("pi is not installed, so it is left out");
  await project.awf(["reply", "r1", "dev", "Keep the old column."]);

  await expect.poll(project.described, SLOWLY).toMatchObject({ value: ["migrated", "codex"] });
  const [first, ...more] = project.prompts("codex");
  for (const part of [
    "Never touch prod.",
    "Migrate the users table.",
    "Drop the old column?",
    "Keep the old column.",
  ])
    expect(first).toContain(part);
  expect(more).toEqual([]);
  expect((await project.awf(["logs", "r1"])).stdout).toContain("codex takes over dev from claude");
});
