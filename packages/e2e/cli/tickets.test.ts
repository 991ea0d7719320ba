import { type Script, say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { HARNESSES, harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, SLOWLY, workflowFile } from "../test-support/index.ts";
import { printedCommand, START } from "../test-support/waiting-runs.ts";

const TICKETS = ["T-1", "T-2", "T-3", "T-4", "T-5"];

/** The odd tickets go to codex, and the even ones to claude. */
const flow = (verb: string) => ({
  "flow.ts": `import { execFileSync } from "node:child_process";\n${workflowFile(`async run(wf) {
    const lead = await wf.participants.connect({ key: "lead" });
    const results = await wf.parallel(${JSON.stringify(TICKETS)}, async (ticket, index) => {
      const { path: cwd } = await wf.worktree(ticket);
      const runtime = ${JSON.stringify(HARNESSES)}[index % 2];
      const from = await wf.agents.open({ key: ticket, runtime, cwd });
      await wf.messages.allow({ from, to: lead, purpose: "Ask." });
      const { outcome } = await from.run({ prompt: "${verb} ticket " + ticket + "." });
      if (outcome.value !== "fixed") throw new Error(ticket + " is not fixed");
      await wf.step("push", () => {
        const git = (...words) => void execFileSync("git", words, { cwd, stdio: "pipe" });
        git("add", "fix.txt");
        git("commit", "-m", ticket);
        git("push", "origin", "HEAD:refs/heads/" + ticket);
      });
    }, { settle: true, key: (ticket) => ticket });
    return results.filter(({ ok }) => ok).length;
  }`)}`,
});

const FIX = "echo fixed >> fix.txt && wfa result fixed";

/** T-3 gives up until it gets a hint, and T-4 asks first. */
const model: Script = ({ prompt, step }) => {
  if (step > 0) return say("Done.");
  if (prompt.includes("ticket T-3.") && !prompt.includes("Use the staging key."))
    return shell("wfa result stuck");
  return shell(prompt.includes("ticket T-4.") ? "wfa send --await-reply lead 'Which API?'" : FIX);
};

const REPOSITORY = `set -e
  git config --global user.name Test; git config --global user.email test@example.com
  git init -q --bare ../remote.git
  printf '#!/bin/sh\\necho "$1" >> ../project/pushes.log\\n' > ../remote.git/hooks/update
  chmod +x ../remote.git/hooks/update
  git init -q; git commit -q --allow-empty -m first
  git remote add origin "$(cd ../remote.git; pwd)"`;

test("five tickets on the real claude and codex are each pushed once, through a hold and a retry", async () => {
  const project = await harnessProject({ codex: model, claude: model }, flow("Fxi"));
  expect(await project.shell(REPOSITORY)).toMatchObject({ code: 0 });
  const described = async () => jsonLines((await project.awf(["runs", "r1", "--json"])).stdout)[0];
  const statuses = async () => (await described()).items.map((it: { status: string }) => it.status);
  const pushes = async () => (await project.read("pushes.log")).match(/T-\d/g)?.sort();
  const prompts = () => HARNESSES.flatMap((harness) => project.prompts(harness));
  const tasks = () => prompts().flatMap((prompt) => /\w+ ticket T-\d/.exec(prompt) ?? []);

  const parked = await project.awf([...START, "--park"]);
  expect(await statuses(), parked.stderr).toEqual(["done", "done", "failed", "waiting", "done"]);

  await project.write(flow("Fix"));
  const replied = await project.awf(["reply", "r1", "T-4", "The new one."]);
  expect(replied).toMatchObject({ code: 0, stderr: expect.stringContaining("is held (changed)") });
  expect(prompts()).toHaveLength(5);
  expect(await pushes()).toEqual(["T-1", "T-2", "T-5"]);

  expect(await project.shell((await described()).held.next)).toMatchObject({ code: 0 });
  await expect.poll(described, SLOWLY).toMatchObject({ outcome: "completed", value: 4 });
  expect(project.prompts("claude").at(-1)).toContain("> The new one.");

  const retry = printedCommand((await project.awf(["runs", "r1"])).stdout, "retry");
  const retried = await project.shell(`${retry} --message 'Use the staging key.'`);
  expect(retried, retried.stderr).toMatchObject({ code: 0, stdout: "5\n" });
  expect(await pushes()).toEqual(TICKETS);
  expect(tasks().sort()).toEqual(["Fix ticket T-3", ...TICKETS.map((it) => `Fxi ticket ${it}`)]);
  expect(prompts()).toHaveLength(7);
  expect(project.requests.codex.at(-1)?.conversation).toContainEqual({
    kind: "toolCall",
    text: expect.stringContaining("wfa result stuck"),
  });
});
