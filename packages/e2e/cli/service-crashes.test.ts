import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonLines, scratchProject, workflowFile } from "../test-support/index.ts";
import { webhook } from "../test-support/service.ts";

const SEED = Number(process.env.SEED ?? 14);
const SLOT_MS = 6000;
const TIMERS = 4;

const write = (words: string) =>
  `await wf.step("write", async () => (await import("node:fs")).appendFileSync("log", ${words} + "\\n"));`;

test(`two services that are killed at random start each slot and timer once (seed ${SEED})`, async () => {
  const [hook, hanging] = await Promise.all([webhook(), webhook({ hangs: true })]);
  const project = await scratchProject({
    "flow.ts": workflowFile(`async run(wf) {
      if (wf.runId.startsWith("timer")) await wf.sleep("nap", (4 + 3 * Number(wf.runId.at(-1))) + "s");
      ${write("wf.runId")}
    }`),
    "awf.config.ts": `export default { notify: [{ url: "${hanging.url}" }, { url: "${hook.url}" }] };`,
  });
  const homes = ["one", "two"].map((name) => ({ env: { AWF_HOME: join(project.home, name) } }));
  const serve = (home: number) => project.start(["service", "run"], homes[home]);
  const services = homes.map((_home, index) => serve(index));
  await Promise.all(services.map((service) => service.printed("the service started")));

  const timers = Array.from({ length: TIMERS }, (_none, index) => `timer${index}`);
  await Promise.all(
    timers.map((id, index) =>
      project.awf(["run", "flow.ts", "--id", id, "--park"], homes[index % 2]),
    ),
  );
  const cron = `*/${SLOT_MS / 1000} * * * * *`;
  await project.awf(["schedule", "add", "flow.ts", "--cron", cron, "--name", "often"], homes[0]);

  const kills = fc.sample(fc.tuple(fc.nat(1), fc.nat(2500)), { seed: SEED, numRuns: 14 });
  for (const [home, afterMs] of kills) {
    // The random time is the input here, and nothing is expected to have happened by then.
    await new Promise((resolve) => setTimeout(resolve, afterMs));
    services[home]?.kill("SIGKILL");
    services[home] = serve(home);
  }

  const log = async () => (await project.read("log")).trim().split("\n");
  const slotsIn = (ids: string[]) => ids.filter((id) => !timers.includes(id));
  await expect.poll(async () => slotsIn(await log()).length).toBeGreaterThan(1);
  await project.awf(["schedule", "remove", "often"], homes[0]);
  const runs = async () =>
    jsonLines((await project.awf(["runs", "--json"], homes[0])).stdout)[0].runs;
  await expect
    .poll(
      async () => {
        const all = await runs();
        const told = hook.items.filter(({ on }) => on === "completed").map(({ ref }) => ref);
        const written = (await log()).map((id) => `flow/${id}`).sort();
        const refs = all.map(({ ref }) => ref).sort();
        return {
          untold: refs.filter((ref) => !told.includes(ref)),
          once: `${written}` === `${refs}` || written,
        };
      },
      { timeout: 120_000, interval: 500 },
    )
    .toEqual({ untold: [], once: true });
  expect(await log()).toEqual(expect.arrayContaining(timers));
  expect(hanging.items.length).toBeGreaterThan(0);
});
