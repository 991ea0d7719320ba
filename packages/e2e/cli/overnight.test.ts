import { type Script, say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { AWF_BIN } from "../test-support/awf-process.ts";
import { harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, SLOWLY, workflowFile } from "../test-support/index.ts";
import { inTurns, pauseBefore } from "../test-support/moves.ts";
import { serviceStatus, webhook } from "../test-support/service.ts";
import { startInTmux } from "../test-support/tmux.ts";
import { finishes, inSeconds, limitedUntil, onSubscription } from "../test-support/usage-limits.ts";
import { START } from "../test-support/waiting-runs.ts";

const flow = (runtime: string, after = "") => ({
  "flow.ts": workflowFile(`async run(wf) {
    const lead = await wf.participants.connect({ key: "lead" });
    const dev = await wf.agents.open({ key: "dev", runtime: "${runtime}" });
    await wf.messages.allow({ from: dev, to: lead, purpose: "Ask." });
    const { outcome } = await dev.run({ prompt: "Migrate the users table." });
    ${after}
    return outcome.answered ? outcome.value : wf.stop(outcome.reason);
  }`),
});

test("a whole night passes with no terminal and no `awf tick`", async () => {
  let reset: number | undefined;
  const claude: Script = (request) => {
    reset ??= inSeconds(10);
    if (Date.now() < reset) return limitedUntil(reset);
    if (request.prompt.includes("Keep it.")) return finishes(request);
    return request.step === 0
      ? shell("wfa send --await-reply lead 'Drop the old column?'")
      : say("Asked.");
  };
  const hook = await webhook();
  const project = await onSubscription(
    { claude },
    {
      ...flow("claude"),
      "awf.config.ts": "export default { notify: [{ url: process.env.HOOK }] };",
    },
  );
  // Only the terminal has the login and the webhook's URL.
  const env = { ...project.env, HOOK: hook.url };
  delete project.env.CLAUDE_CODE_OAUTH_TOKEN;

  const terminal = startInTmux([process.execPath, AWF_BIN, ...START, "--detach"], {
    ...project,
    env,
  });
  await expect.poll(terminal.screen).toMatch(/^flow\/r1$.*exited 0/ms);
  terminal.hangUp();

  await expect.poll(() => hook.items, { timeout: 120_000 }).toMatchObject([{ on: "question" }]);
  await expect.poll(project.described, SLOWLY).toMatchObject({ outcome: "parked" });
  expect((await serviceStatus(project)).records).toMatchObject([{ kept: ["flow/r1"] }]);
  expect(await project.shell(`${hook.items[0]?.command} 'Keep it.'`)).toMatchObject({ code: 0 });

  await expect
    .poll(project.described, SLOWLY)
    .toMatchObject({ outcome: "completed", value: "migrated" });
  await expect.poll(() => hook.items.at(-1)).toMatchObject({ on: "completed" });
  await expect.poll(() => serviceStatus(project), SLOWLY).toMatchObject({ running: false });
  const entries = jsonLines((await project.awf(["logs", "r1", "--json"])).stdout);
  expect(
    entries.flatMap(({ type, ending }) =>
      type === "attempt-ended" ? (ending.reason ?? ending.outcome) : [],
    ),
  ).toEqual([
    "waiting for the usage limit of claude to reset",
    "waiting for an answer from lead",
    "completed",
  ]);
  expect(
    (
      await project.shell('grep -rl -e invented -e "$HOOK" .awf "$AWF_HOME"', {
        env: { HOOK: hook.url },
      })
    ).stdout,
  ).toBe("");
});

test("/detach gives the prompt back in the middle of a turn, and the run goes on", async () => {
  const pause = pauseBefore("wfa result migrated");
  const after = 'console.log("after the turn"); await wf.sleep("nap", "3s");';
  const project = await harnessProject({ codex: inTurns([pause.move]) }, flow("codex", after));
  const terminal = startInTmux([process.execPath, AWF_BIN, ...START], project);
  await pause.reached;
  terminal.enter("/detach");
  await expect.poll(terminal.screen).toMatch(/watch: awf logs flow\/r1 --follow.*exited 0/s);
  // This one is meant for the rest of the script that started awf.
  terminal.press("C-c");
  terminal.hangUp();
  pause.resume();

  const described = async () => jsonLines((await project.awf(["runs", "r1", "--json"])).stdout)[0];
  await expect.poll(described, SLOWLY).toMatchObject({ outcome: "completed", value: "migrated" });
  expect(project.prompts("codex")).toHaveLength(1);
  expect(await project.read(".awf/runs/flow/r1/wake.log")).toMatch(
    /after the turn.*when the service wakes it/s,
  );
});
