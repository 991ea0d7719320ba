import { expect, test } from "vitest";
import { scratchProject, WAITS, workflowFile } from "../test-support/index.ts";

async function waiting(source = WAITS) {
  const project = await scratchProject({ "flow.ts": source });
  const running = project.start(["run", "flow.ts", "--id", "r1"]);
  await running.printed("waiting");
  return { project, running };
}

test.each([
  ["SIGINT", 130, "cancelled"],
  ["SIGTERM", 143, "interrupted"],
  ["SIGHUP", 129, "interrupted"],
] as const)("%s exits %i, %s", async (signal, exit, outcome) => {
  const { project, running } = await waiting();
  running.kill(signal);
  const { code, stderr } = await running.finished;
  expect(code).toBe(exit);
  expect(stderr).toContain(`flow/r1 ${outcome} in stage hold: `);
  expect(stderr).toContain("continue: awf run flow.ts --id r1 --continue\n");
  expect(await project.read(".awf/runs/flow/r1/report.md")).toBe(`ended ${outcome}`);
  expect(JSON.parse((await project.awf(["runs", "r1", "--json"])).stdout).outcome).toBe(outcome);
});

test("a second Ctrl-C exits at once", async () => {
  const { running } = await waiting(
    workflowFile(
      'report: () => new Promise(() => {}), run: (wf) => (wf.log("waiting"), new Promise(() => {})),',
    ),
  );
  const pressed = () => {
    running.kill("SIGINT");
    return running.child.exitCode;
  };
  await expect.poll(pressed).toBe(130);
});

test("awf cancel ends the run, its finally blocks run, and a follower sees the end", async () => {
  const { project, running } = await waiting();
  const follower = project.start(["logs", "r1", "--follow"]);
  await follower.printed("waiting");
  expect(await project.awf(["cancel", "r1"])).toMatchObject({
    code: 0,
    stdout: "✓ flow/r1 cancelled\n",
  });
  expect(await running.finished).toMatchObject({ code: 130, stdout: "cleaned up\n" });

  const followed = await follower.finished;
  expect(followed.code).toBe(0);
  expect(followed.stdout.match(/waiting|flow\/r1 cancelled/g)).toEqual([
    "waiting",
    "flow/r1 cancelled",
  ]);
  expect((await project.awf(["cancel", "r1"])).stderr).toMatch(/^awf: ended: /);
});

test("Ctrl-C typed in a terminal cancels, and colour follows NO_COLOR", async () => {
  const project = await scratchProject({
    "flow.ts": WAITS.replace("try {", 'await wf.participants.connect({ key: "p" }); try {'),
  });
  for (const NO_COLOR of ["1", undefined]) {
    const running = project.startInTerminal(["run", "flow.ts"], { env: { NO_COLOR } });
    await running.printed("waiting");
    running.type("\x03");
    const { code, stdout } = await running.finished;
    expect(code).toBe(130);
    expect(stdout.includes("\x1b[31m✗")).toBe(NO_COLOR === undefined);
  }
});
