import { expect, test } from "vitest";
import { tracedFlow, tracedProject, wording } from "../test-support/changing-runs.ts";
import { served } from "../test-support/served.ts";
import { ASK } from "../test-support/waiting-runs.ts";

const FLOW = tracedFlow(`const results = await wf.parallel(["a", "b"], async (key) => {
    const said = await ask(key, prompts.first);
    if (key === "b" && !existsSync("fixed")) throw new Error("no tests");
    return said;
  }, { settle: true, key: (key) => key });
  await wf.step("report", () => did("report " + (process.env.AWF_SERVE_TOKEN ?? process.env.TEAM)));
  return results.map(({ value }) => value ?? null);`);

test("a retry over HTTP repeats finished work only after a yes, and an upgrade lets a held run go on", async () => {
  const project = await tracedProject({ ...FLOW, ".env": "TEAM=web" });
  await project.awf(ASK, { env: { TEAM: "web" } });
  await project.write({ fixed: "", ...wording("Write the notes.") });
  const env = { AWF_SERVE_TOKEN: "a-lasting-token-of-the-server" };
  const { call } = await served(project, undefined, { env });
  const post = (name: string, fields = {}) =>
    call(`/api/${name}`, { body: { run: "r1", ...fields } });
  const run = () => call("/api/run?run=r1");
  const before = await call("/api/logs?run=r1");

  expect(await post("retry")).toMatchObject({
    http: 409,
    code: "unconfirmed",
    steps: [{ description: 'step "report"' }],
  });
  expect(await post("retry", { item: ["b", "z"], yes: true })).toMatchObject({
    http: 400,
    error: expect.stringContaining("Its items: a, b"),
  });
  expect(await post("retry", { run: "r2" })).toMatchObject({ http: 404, code: "no-run" });
  expect(await call("/api/logs?run=r1")).toEqual(before);

  expect(await post("retry", { item: "b", message: "Use pnpm.", yes: true })).toEqual({
    ...{ http: 200, v: 1 },
    ...{ ref: "flow/r1", outcome: "running", attempt: 2 },
  });
  await expect.poll(run).toMatchObject({ held: { code: "changed" } });
  expect(await post("upgrade", { dryRun: true })).toMatchObject({ outcome: "would-upgrade" });
  expect(await run()).toMatchObject({ held: { code: "changed" } });

  expect(await post("upgrade")).toMatchObject({ http: 200, outcome: "upgraded", reworded: [{}] });
  await expect.poll(run).toMatchObject({
    outcome: "completed",
    value: [expect.stringContaining("Wirte"), expect.stringMatching(/Write[\s\S]*pnpm/)],
  });
  expect(await project.did()).toEqual(["report web", "report web"]);
});
