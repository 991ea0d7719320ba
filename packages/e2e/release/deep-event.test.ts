import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TODAYS_AWF } from "./kept-project.mjs";
import { testProject } from "./record-tests.ts";
import { releasedAwf } from "./released.mjs";
import { sqlite } from "./stores.mjs";

const DEEP = "[".repeat(4000) + "]".repeat(4000);
const RUN = ["run", "flow.ts", "--id", "r1"];

async function releasedProject(body: string) {
  const project = testProject(sqlite, "race-loop");
  writeFileSync(
    join(project.dir, "flow.ts"),
    `import { defineWorkflow, z } from "@awf/workflow";
    export default defineWorkflow({
      meta: { name: "flow" },
      events: { go: z.json() },
      async run(wf) { ${body} },
    });`,
  );
  project.install(await releasedAwf());
  return project;
}

/** The release took such an event from a program, but not from `awf emit`, so it is swapped in. */
async function recordWithDeepEvent(): Promise<string> {
  // A run that has failed keeps an event unread.
  const project = await releasedProject('throw new Error("not yet");');
  await project.run(...RUN);
  await project.run("emit", "r1", "go", '"placeholder"');
  return (await project.record.dump()).replaceAll('"placeholder"', DEEP);
}

test.each([
  ["race", 'return (await wf.race("go", { go: wf.signal("go") })).go.data;'],
  ["receive", "for (;;) for (const event of await wf.receive()) return event.data;"],
  ["select", 'for await (const { go } of wf.select({ go: wf.signal("go") })) return go.data;'],
])("%s skips an event that overflowed the release's stack", async (_name, body) => {
  const project = await releasedProject(body);
  await project.record.restore(await recordWithDeepEvent());
  const overflowed = await project.run(...RUN, "--continue");
  expect(overflowed.stdout + overflowed.stderr).toContain("Maximum call stack size exceeded");

  const entries = () => project.json("logs", "r1", "--follow");
  const lastEnding = async () => (await entries()).findLast(({ ending }) => ending).ending;
  project.install(TODAYS_AWF);
  await project.run(...RUN, "--continue");
  expect(await lastEnding()).toMatchObject({ outcome: "parked" });
  // The release had recorded the event as the race's winner, so there a rewind says why.
  const said = (await entries()).map(({ message, why }) => message ?? why);
  expect(said.join("\n")).toMatch(/is skipped: .*100 levels/);
  expect((await project.run("emit", "r1", "go", DEEP)).stderr).toContain("limit of 100 levels");
  await project.json("emit", "r1", "go", '"next"');
  expect(await lastEnding()).toEqual({ outcome: "completed", value: "next" });
});
