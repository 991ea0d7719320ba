import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { TODAYS_AWF } from "./kept-project.mjs";
import { releasedAwf } from "./released.mjs";

/** Gives the path of the awf that runs it after the sleep. */
const FLOW = `import { realpathSync } from "node:fs";
import { defineWorkflow } from "@awf/workflow";
export default defineWorkflow({
  meta: { name: "flow" },
  async run(wf) {
    await wf.sleep("nap", "3s");
    return realpathSync(process.argv[1]);
  },
});`;

/** A project in which the release has parked a run that is now due. */
async function parkedByRelease(flow = FLOW) {
  const root = await mkdtemp(join(tmpdir(), "awf-waking-"));
  onTestFinished(() => rm(root, { recursive: true, force: true, maxRetries: 5 }));
  const cwd = join(root, "project");
  await mkdir(cwd);
  await writeFile(join(cwd, "flow.ts"), flow);
  const env = { HOME: root, AWF_HOME: join(root, "home"), PATH: "/usr/bin:/bin" };
  const json = async (awf: string, ...words: string[]) => {
    const options = { cwd, env, extendEnv: false, reject: false };
    return JSON.parse((await execa(process.execPath, [awf, ...words, "--json"], options)).stdout);
  };
  const installed = join(root, "installed");
  const install = async (awf: string) => {
    await rm(installed, { force: true });
    await symlink(dirname(dirname(awf)), installed);
  };
  const output = async () =>
    JSON.parse(await readFile(join(cwd, ".awf/runs/flow/r1/output.json"), "utf8"));

  await install(await releasedAwf());
  const awf = join(installed, "bin/awf.js");
  const { wakeAt } = await json(awf, "run", "flow.ts", "--id", "r1", "--park");
  await expect.poll(() => Date.now()).toBeGreaterThan(wakeAt);
  return { json, install, output };
}

const AWFS = { "today's awf": async () => TODAYS_AWF, "the release": releasedAwf };

test.for([
  ["today's awf", "the release"],
  ["the release", "today's awf"],
  ["today's awf", "today's awf"],
] as const)(
  "%s wakes a released run with today's awf, when %s is installed",
  async ([waker, host]) => {
    const { json, install, output } = await parkedByRelease();
    await install(await AWFS[host]());

    // The release may say that it failed: it cannot read the record once today's awf has appended.
    await json(await AWFS[waker](), "tick");
    await expect
      .poll(output)
      .toMatchObject({ outcome: "completed", attempt: 2, value: TODAYS_AWF });
  },
);

const REMINDING = `import { defineWorkflow, ParticipantReply } from "@awf/workflow";
export default defineWorkflow({
  meta: { name: "flow" },
  events: { "owner:reply": ParticipantReply },
  async run(wf) {
    const owner = await wf.participants.connect({ key: "owner" });
    await owner.post("Ship?");
    await wf.race("first", { owner, reminder: "3s" });
    return (await wf.race("second", { owner })).owner.text;
  },
});`;

test("a released run that waits for a participant opens a request at its next wake", async () => {
  const { json, install, output } = await parkedByRelease(REMINDING);
  await install(TODAYS_AWF);
  expect(await json(TODAYS_AWF, "reply", "r1", "owner", "Yes.")).toMatchObject({
    code: "expired",
    error: expect.stringContaining("awf emit"),
  });
  await json(TODAYS_AWF, "tick");
  await expect
    .poll(() => json(TODAYS_AWF, "runs", "r1"))
    .toMatchObject({ outcome: "parked", requests: [{ id: "2.r1", text: "Ship?" }] });
  await json(TODAYS_AWF, "reply", "r1", "owner", "Yes.");
  await expect.poll(output).toMatchObject({ outcome: "completed", value: "Yes." });
});
