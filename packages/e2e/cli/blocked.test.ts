import { expect, test } from "vitest";
import { harnessProject } from "../test-support/harnesses.ts";
import {
  type AwfProcess,
  isRunning,
  jsonLines,
  type ScratchProject,
  scratchProject,
  workflowFile,
} from "../test-support/index.ts";
import { inTurns } from "../test-support/moves.ts";

const EXEC = 'execSync("echo $$ > child; exec sleep 600", { env: {} })';
const LOOP = "for (;;);";

function blockedBy(code: string): string {
  const run = `async run(wf) {
    await wf.stage("build", () => { writeFileSync("blocked", "yes"); ${code} });
  }`;
  const imports =
    'import { execSync } from "node:child_process"; import { writeFileSync } from "node:fs";';
  return imports + workflowFile(run);
}

interface Case {
  readonly code: string;
  readonly flags?: string[];
  act?(running: AwfProcess, project: ScratchProject): unknown;
  readonly exit: number;
  readonly outcome: string;
  readonly reason: string;
}

async function endsBlocked({ code, flags = [], act, exit, outcome, reason }: Case) {
  const project = await scratchProject({ "flow.ts": blockedBy(code) });
  const running = project.start(["run", "flow.ts", "--id", "r1", "--json", ...flags]);
  await expect.poll(() => project.read("blocked")).toBe("yes");
  await act?.(running, project);
  const finished = await running.finished;
  const ending = {
    outcome,
    stage: "build",
    reason: `${reason}, while its code blocked the process`,
  };
  expect(finished.code, finished.stderr).toBe(exit);
  expect(jsonLines(finished.stdout)).toMatchObject([ending]);
  expect(finished.stderr).toContain("flow.ts:5");
  expect(finished.stderr).toMatch(/continue: awf run flow.ts .*--continue.*\n$/);
  expect(JSON.parse(await project.read(".awf/runs/flow/r1/output.json"))).toMatchObject(ending);
  expect(JSON.parse((await project.awf(["runs", "r1", "--json"])).stdout).outcome).toBe(outcome);
  if (code !== EXEC) return;
  const child = Number(await project.read("child"));
  await expect.poll(() => isRunning(child)).toBe(false);
}

// Side by side, since each spends its time in the watchdog's grace.
test("awf cancel, SIGTERM and --timeout each end a blocked attempt, and say where it was", async () => {
  await Promise.all([
    endsBlocked({
      code: LOOP,
      async act(_running, project) {
        expect((await project.awf(["cancel", "r1"])).stdout).toBe("✓ flow/r1 cancelled\n");
      },
      ...{ exit: 130, outcome: "cancelled", reason: "cancelled by `awf cancel`" },
    }),
    endsBlocked({
      code: EXEC,
      async act(running, project) {
        await expect.poll(() => project.read("child")).toMatch(/\d/);
        running.kill("SIGTERM");
      },
      ...{ exit: 143, outcome: "interrupted", reason: "it received SIGTERM" },
    }),
    endsBlocked({
      code: EXEC,
      flags: ["--timeout", "3s"],
      ...{ exit: 1, outcome: "timed-out", reason: "the run timed out" },
    }),
  ]);
});

test.each([LOOP, EXEC])(
  "Ctrl-C in the terminal view cancels an attempt blocked by %s",
  async (code) => {
    const project = await scratchProject({ "flow.ts": blockedBy(code) });
    const running = project.startInTerminal(["run", "flow.ts", "--id", "r1"]);
    await expect.poll(() => project.read("blocked")).toBe("yes");
    const pressed = () => {
      running.type("\x03");
      return running.child.exitCode;
    };
    await expect.poll(pressed, { interval: 500 }).not.toBeNull();
    expect(running.child.exitCode, running.stdout).toBe(130);
    expect(running.stdout).toContain("\x1b[?2004l");
    expect(JSON.parse((await project.awf(["runs", "r1", "--json"])).stdout).outcome).toBe(
      "cancelled",
    );
  },
);

test("a result is taken though another item blocks for longer than wfa's patience and stallTimeout", async () => {
  const handBack = "touch working; until [ -f blocked ]; do sleep 0.1; done; wfa result paid";
  const project = await harnessProject(
    { codex: inTurns([handBack]) },
    {
      "awf.config.ts": 'export default { stallTimeout: "12s" };',
      "flow.ts": `import { execSync } from "node:child_process"; import { existsSync } from "node:fs";
      ${workflowFile(`run: (wf) => wf.parallel(["agent", "build"], async (item) => {
        if (item === "agent") {
          const agent = await wf.agents.open({ key: "a", runtime: "codex", retry: false });
          return (await agent.run({ prompt: "Go." })).outcome;
        }
        while (!existsSync("working")) await new Promise((resolve) => setTimeout(resolve, 50));
        execSync("touch blocked; sleep 14");
        return "built";
      })`)}`,
    },
  );
  const { stdout, stderr } = await project.awf(["run", "flow.ts", "--json"]);
  expect(jsonLines(stdout), stderr).toMatchObject([
    { value: [{ kind: "answered", value: "paid" }, "built"] },
  ]);
  expect(project.prompts("codex")).toHaveLength(1);
});
