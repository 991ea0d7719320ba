import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { ASKING_WORKFLOW } from "../../../scripts/cluster/load.mjs";
import { ROOT, requirePrograms } from "../../../scripts/cluster/programs.mjs";
import { reply } from "../../client/src/index.ts";
import { temporal } from "../../temporal/src/index.ts";
import { AwfProcess, scratchProject, workflowFile } from "../test-support/index.ts";
import { printedCommand, START } from "../test-support/waiting-runs.ts";
import { team } from "./machines.ts";

const FLOW = `import { existsSync } from "node:fs";\n${workflowFile(`async run(wf) {
  await wf.stage("one", () => wf.log("did one"));
  await wf.stage("two", () => { if (!existsSync("go")) wf.stop("not yet"); });
  await wf.sleep("nap", "2s");
  return "rested";
}`)}`;

function executionsOf(workflowId: string): string[] {
  const words = ["workflow", "list", "--address", inject("temporal"), "--output", "json"];
  const listed = execFileSync(
    join(requirePrograms("temporal"), "temporal"),
    [...words, "--query", `WorkflowId = "${workflowId}"`],
    { env: { HOME: "/nonexistent" }, encoding: "utf8" },
  );
  return JSON.parse(listed).map(({ status }) => status.replace("WORKFLOW_EXECUTION_STATUS_", ""));
}

test("a run that stopped is continued by the printed command, and its timer needs no tick", async () => {
  const { machine } = await team({ "flow.ts": FLOW });
  const [one, desk] = [await machine("one"), await machine("desk")];
  const [stopped] = await Promise.all([desk.awf([...START, "--remote"]), one.worker()]);
  expect(stopped.code).toBe(3);
  const command = printedCommand(stopped.stderr);
  expect(command).toBe("awf run flow.ts --id r1 --continue --remote");

  await one.write({ go: "" });
  const continued = await desk.shell(command);
  expect(continued).toMatchObject({ code: 0, stdout: "rested\n" });
  expect(continued.stderr).toContain("continued (attempt 2) on one");
  expect(continued.stderr).not.toContain("did one");
  expect(await desk.json(...START, "--remote")).toMatchObject([{ code: "taken" }]);
});

test("an answer that was recorded but never signalled is delivered, also after a continue-as-new", async () => {
  const { machine, store, reaches, entries } = await team(
    { "asking.ts": ASKING_WORKFLOW },
    { lease: "5s" },
  );
  const one = await machine("one");
  const submit = ["run", "asking.ts", "--id", "r1", "--remote", "--park"];
  await Promise.all([one.awf(submit), one.worker()]);

  const scheduler = temporal({ address: inject("temporal") });
  const workflowId = `awf-${store.id}/asking/r1`;
  await expect
    .poll(async () => {
      for (let n = 0; n < 50; n++)
        await scheduler.wake({ id: store.id, leaseMs: 5000 }, "asking/r1");
      return executionsOf(workflowId);
    })
    .toContain("CONTINUED_AS_NEW");
  expect(await entries("asking/r1", "attempt-started")).toHaveLength(1);

  // With only the store, the sender appends and then signals nobody, as if it had died there.
  const receipt = await reply({ store, run: "r1", agent: "awf", text: "Ship." });
  expect(receipt.waking).toMatchObject({ outcome: "failed" });
  await reaches("asking/r1", "completed");
  await expect.poll(() => executionsOf(workflowId)).toContain("COMPLETED");
});

test("npm run cluster runs the example by the commands that it prints, and stops on Ctrl-C", async () => {
  const desk = await scratchProject();
  const env = { ...desk.env, PATH: process.env.PATH };
  const cluster = new AwfProcess([process.execPath, "scripts/cluster.mjs"], ROOT, env);
  onTestFinished(async () => {
    cluster.kill("SIGINT");
    await cluster.finished;
  });
  await cluster.printed("Ctrl-C stops it");

  const commands = cluster.stdout.split("\n").filter((line) => line.startsWith("  "));
  const { code, stderr } = await desk.shell(["set -e", ...commands, "awf runs 1 >&2"].join("\n"));
  expect(code, stderr).toBe(0);
  expect(stderr).toContain('"due": "This week."');
  cluster.kill("SIGINT");
  expect((await cluster.finished).code).toBe(0);
});

test("a worker sends the notification that its attempt could not, and starts no service", async () => {
  const { machine, config } = await team({ "flow.ts": workflowFile("run: () => 1,") });
  const one = await machine("one");
  const notify = 'notify: [{ command: ["sh", "-c", "test -e up && cat >> told"] }],';
  await one.write({ "awf.config.ts": config.replace("store:", `${notify} store:`) });
  const [{ code }, worker] = await Promise.all([one.awf([...START, "--remote"]), one.worker()]);
  expect(code).toBe(0);
  await worker.printed("completed");
  await one.write({ up: "" });
  await expect.poll(() => one.read("told")).toContain('"summary":"flow/r1 completed"');
  expect(existsSync(join(one.home, ".awf/service"))).toBe(false);
});
