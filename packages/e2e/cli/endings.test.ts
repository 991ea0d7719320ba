import { expect, test } from "vitest";
import { jsonLines, scratchProject, WAITS, workflowFile } from "../test-support/index.ts";

async function run(fields: string, ...args: string[]) {
  const project = await scratchProject({ "flow.ts": workflowFile(fields) });
  return { project, ...(await project.awf(["run", "flow.ts", "--id", "r1", ...args])) };
}

test("a completed run presents its value, and saves its output and report", async () => {
  const { project, code, stdout, stderr } = await run(`
    run: (wf) => wf.stage("count", { summary: "all there" }, () => ({ n: 2 })),
    present: ({ n }) => "n is " + n,
    report: async (value, ending) => "# " + ending.outcome + " " + value.n,`);
  expect({ code, stdout }).toEqual({ code: 0, stdout: "n is 2\n" });
  expect(stderr).toBe(
    "▶ flow/r1 started (attempt 1)\n▶ stage count\n✓ stage count: all there\n✓ flow/r1 completed\n",
  );
  expect(await project.read(".awf/runs/flow/r1/report.md")).toBe("# completed 2");

  const output = JSON.parse(await project.read(".awf/runs/flow/r1/output.json"));
  expect(output).toMatchObject({
    v: 1,
    ref: "flow/r1",
    attempt: 1,
    outcome: "completed",
    value: { n: 2 },
  });
  expect(JSON.parse((await project.awf(["runs", "r1", "--json"])).stdout)).toMatchObject(output);
  expect((await project.awf(["runs", "r1"])).stdout).toMatch(/count +succeeded .*all there/);
  expect((await project.awf(["runs"])).stdout).toMatch(/flow\/r1 +completed/);
  expect((await project.awf(["logs", "r1"])).stdout.replace(/^\[.*\]\n/gm, "")).toBe(stderr);
});

test("with --json, standard output is one line whatever the workflow prints", async () => {
  const { stdout, stderr } = await run(
    'run() { console.log("noise"); process.stdout.write("more"); return 1; }, present: () => "text",',
    "--json",
  );
  expect(jsonLines(stdout)).toEqual([
    { v: 1, ref: "flow/r1", attempt: 1, outcome: "completed", value: 1, usage: expect.any(Object) },
  ]);
  expect(stderr).toContain("noise\nmore");
});

test("a throw names the stage and the user's own line, past types that compile away", async () => {
  const { code, stderr } = await run(`async run(wf) {
    interface Gone {
      field: string;
    }
    await wf.stage("check", () => {
      throw new Error("it broke");
    });
  }`);
  expect(code).toBe(1);
  expect(stderr).toContain(
    '✗ flow/r1 failed in stage check: it broke\n  at flow.ts:9\n    9 | throw new Error("it broke");\n',
  );
  expect(stderr).not.toMatch(/packages\/|node_modules|node:/);
});

test.each([
  ["an unhandled rejection", 'void Promise.reject(new Error("stray"));'],
  ["an uncaught exception", 'setTimeout(() => { throw new Error("stray"); });'],
])("%s fails the attempt in the record", async (_name, line) => {
  const { project, code, stderr } = await run(`run() { ${line} return new Promise(() => {}); }`);
  expect(code).toBe(1);
  expect(stderr).toContain("failed: stray\n  at flow.ts:4");
  const recorded = JSON.parse((await project.awf(["runs", "r1", "--json"])).stdout);
  expect(recorded).toMatchObject({ outcome: "failed", reason: "stray" });
});

test("the command that a stopped run prints continues it, with its args", async () => {
  const { project, code, stderr } = await run(
    'args: z.object({ why: z.string() }), id: () => "r1", run: (wf, { why }) => wf.stop(why),',
    ...["--", "--why", "it's $(late)"],
  );
  expect(code).toBe(3);
  const again = await project.shell(/continue: (.*)/.exec(stderr)?.[1] ?? "");
  expect(again.stderr).toContain("stopped: it's $(late)");
  expect(again.code).toBe(3);
});

test("--timeout ends the run, and its report is saved", async () => {
  const project = await scratchProject({ "flow.ts": WAITS });
  const { code, stdout } = await project.awf([
    "run",
    "flow.ts",
    "--id",
    "r1",
    "--timeout",
    "50ms",
    "--json",
  ]);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ outcome: "timed-out", reason: expect.any(String) });
  expect(await project.read(".awf/runs/flow/r1/report.md")).toBe("ended timed-out");
});

test("a present() or report() that throws loses no result", async () => {
  const { code, stdout, stderr } = await run(
    "run: () => ({ n: 1 }), present: (v) => v.a.b, report: () => 5,",
  );
  expect({ code, value: JSON.parse(stdout) }).toEqual({ code: 0, value: { n: 1 } });
  expect(stderr).toMatch(/present\(\) failed: .*\n {2}at flow.ts:4/);
  expect(stderr).toContain("report() failed: it must return a string");
});

test("a large result arrives whole, and a closed pipe or a leftover timer is fine", async () => {
  const { project, stdout } = await run(
    'run() { setInterval(() => {}, 1000); return "x".repeat(2e6); }',
  );
  expect(stdout).toHaveLength(2e6 + 1);
  const piped = await project.shell("set -o pipefail; awf run flow.ts | head -c 3");
  expect(piped).toMatchObject({
    code: 0,
    stdout: "xxx",
    stderr: expect.not.stringContaining("EPIPE"),
  });
});

test("escape sequences are shown and not obeyed", async () => {
  const { stdout, stderr } = await run(
    'run(wf) { wf.log("a\\x1b[2Jb"); return "c\\x1b]0;d\\x07"; }',
  );
  expect(stderr).toContain("a\\u001b[2Jb");
  expect(stdout).toBe("c\\u001b]0;d\\u0007\n");
});

test("--cwd is where the workflow works, and --run-root where it is recorded", async () => {
  const project = await scratchProject({
    "flow.ts": workflowFile("run: (wf) => [wf.cwd, process.cwd()],"),
    "app/file": "",
  });
  const { stdout } = await project.awf(["run", "flow.ts", "--cwd", "app", "--id", "r1"]);
  expect(JSON.parse(stdout)).toEqual([`${project.dir}/app`, `${project.dir}/app`]);
  await project.awf(["run", "flow.ts", "--run-root", "record", "--id", "r2"]);
  expect((await project.awf(["runs", "--cwd", "app"])).stdout).toContain("flow/r1");
  expect(JSON.parse(await project.read("record/flow/r2/output.json")).ref).toBe("flow/r2");
});
