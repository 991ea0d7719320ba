import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { webhook } from "../../runner/src/test-support/notified.ts";
import { jsonLines, scratchProject, workflowFile } from "../test-support/index.ts";
import { ASK, asking, START } from "../test-support/waiting-runs.ts";

const SERVICE_LOG = ".awf/service/service.log";
const RETURNS = workflowFile("run: () => 1,");
const CONFIG = "export default { notify: [{ url: process.env.HOOK_URL }] };";

test("a live run tells of its question, whose command answers it from any folder", async () => {
  const { url, bodies } = await webhook();
  const project = await scratchProject({ ...asking(), "awf.config.ts": CONFIG });
  const running = project.start(ASK, { env: { HOOK_URL: url } });
  await expect.poll(bodies).toMatchObject([{ on: "question", ref: "flow/r1", text: "Ship?" }]);

  const replied = await project.shell(`${bodies()[0].command} Yes.`, { cwd: project.home });
  expect(replied.code).toBe(0);
  expect(await running.finished).toMatchObject({ code: 0, stdout: "Yes.\n" });
  await expect.poll(() => bodies().at(-1)).toMatchObject({ summary: "flow/r1 completed" });
});

test("the service sends what a run could not, with that run's variable, and then leaves", async () => {
  let status = 503;
  const { url, bodies } = await webhook((response) => response.writeHead(status).end());
  const project = await scratchProject({ "flow.ts": RETURNS, "awf.config.ts": CONFIG });
  const { code, stderr } = await project.awf(START, { env: { HOOK_URL: url } });
  expect(code).toBe(0);
  expect(stderr).not.toContain("s3cret");

  // A later run that lacks the variable does not make the service forget it.
  await project.awf(["run", "flow.ts", "--id", "r2"]);
  const refused = bodies().length;
  status = 200;
  await expect
    .poll(() => bodies().slice(refused))
    .toMatchObject([{ summary: "flow/r1 completed" }, { summary: "flow/r2 completed" }]);
  await expect.poll(() => readFile(join(project.home, SERVICE_LOG), "utf8")).toContain("left");
  expect((await project.shell('grep -rl s3cret . "$HOME"')).stdout).toBe("");
});

test("a run that lacks the URL still completes, and the service finds the URL in .env", async () => {
  const { url, bodies } = await webhook();
  const project = await scratchProject({
    "flow.ts": RETURNS,
    "awf.config.ts": CONFIG,
    ".env": `HOOK_URL=${url}`,
  });
  const { code, stderr } = await project.awf(START);
  expect(code).toBe(0);
  expect(stderr).toContain("its url comes from a variable that is not set here");
  await expect.poll(bodies).toMatchObject([{ summary: "flow/r1 completed" }]);
  await expect.poll(() => readFile(join(project.home, SERVICE_LOG), "utf8")).toContain("left");
});

test("awf tick does not send another project's news to its own project's URL", async () => {
  let status = 503;
  const theirs = await webhook((response) => response.writeHead(status).end());
  const ours = await webhook();
  const project = await scratchProject({
    "flow.ts": RETURNS,
    "awf.config.ts": CONFIG,
    ".env": `HOOK_URL=${theirs.url}`,
  });
  await project.awf(START, { env: { HOOK_URL: theirs.url } });
  await project.awf(["service", "stop"]);
  const refused = theirs.bodies().length;
  status = 200;

  await project.awf(["tick"], { cwd: project.home, env: { HOOK_URL: ours.url } });
  await expect.poll(() => theirs.bodies().slice(refused)).toMatchObject([{ ref: "flow/r1" }]);
  expect(ours.bodies()).toEqual([]);
});

test("a hold is told of, though no attempt starts", async () => {
  const { url, bodies } = await webhook();
  const config = `export default { notify: [{ url: "${url}", on: ["held"] }] };`;
  const project = await scratchProject({ ...asking(), "awf.config.ts": config });
  await project.awf([...ASK, "--park"]);
  await project.shell("cp -a . ../copy");

  await project.write({ "flow.ts": "export default {" });
  await project.awf(["reply", "r1", "a", "Yes."]);
  await expect.poll(bodies).toMatchObject([{ kind: "held", code: "load" }]);

  await project.awf(["reply", "r1", "a", "Yes."], { cwd: join(project.dir, "../copy") });
  await expect.poll(bodies).toMatchObject([{ code: "load" }, { code: "moved" }]);
  await project.awf(["service", "stop"]);
});

test("awf notify --test tries each target of the example, and fails if one does", async () => {
  const { url, requests } = await webhook();
  const example = new URL("../../../examples/notifications/awf.config.ts", import.meta.url);
  const project = await scratchProject({ "awf.config.ts": await readFile(example) });
  const { code, stdout } = await project.awf(["notify", "--test"], { env: { NTFY_URL: url } });
  expect(stdout.split("\n")).toEqual([
    `✓ notify[0] (${new URL(url).host}) took the test`,
    expect.stringMatching(/^✗ notify\[1] .* its url comes from a variable that is not set here/),
    "✓ notify[2] (tee) took the test",
    "",
  ]);
  expect(code).toBe(1);
  expect(requests).toMatchObject([{ body: "awf can reach you here" }]);
  expect(jsonLines(await project.read("notifications.jsonl"))).toMatchObject([{ kind: "test" }]);
});
