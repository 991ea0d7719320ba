import { expect, test } from "vitest";
import { tracedFlow, tracedProject, wording } from "../test-support/changing-runs.ts";
import { jsonLines, workflowFile } from "../test-support/index.ts";
import { served } from "../test-support/served.ts";
import {
  ASK,
  asking,
  printedCommand,
  START,
  watchedProject,
} from "../test-support/waiting-runs.ts";

const EVENTS = "events: { go: z.object({}) },";
const PUBLISHES = tracedFlow(
  `await ask("a", prompts.first);
   await wf.step("publish", () => did("publish"));
   await wf.race("go", { go: wf.signal("go") });
   return "out";`,
  EVENTS,
);

test("every command shows a hold, and its `next` finishes the run from any folder", async () => {
  const project = await tracedProject(PUBLISHES);
  const place = ["--run-root", "it's here"];
  await project.awf([...ASK, ...place]);
  await project.write(wording("Write\x1b[2J\n  next: rm notes"));

  const emitted = await project.awf(["emit", "r1", "go", ...place]);
  expect(emitted).toMatchObject({ code: 0, stderr: expect.stringContaining("is held (changed)") });
  const next = printedCommand(emitted.stderr, "next");
  const held = { code: "changed", why: expect.stringContaining("Wirte"), next };

  const [one, all, ticked, inbox] = await Promise.all([
    project.json(["runs", "r1", ...place]),
    project.json(["runs", ...place]),
    project.json(["tick", ...place]),
    project.awf(["inbox", "--json", ...place]),
  ]);
  expect(one).toMatchObject({ outcome: "parked", attempt: 2, held });
  expect(all.runs).toMatchObject([{ status: "parked", held }]);
  expect(ticked).toMatchObject({ exit: 0, outcome: "held", held });
  expect(jsonLines(inbox.stdout).filter(({ kind }) => kind === "held")).toMatchObject([held]);
  const readers = [["runs"], ["runs", "r1"], ["tick"], ["inbox"], ["logs", "r1"]];
  for (const { stdout } of await Promise.all(readers.map((it) => project.awf([...it, ...place])))) {
    expect(stdout.match(/^ {2}next: .*/gm)).toEqual([`  next: ${next}`]);
    expect(stdout).not.toContain("\x1b");
  }

  expect(await project.json(["retry", "r1", ...place])).toMatchObject({ code: "unconfirmed" });

  const upgraded = await project.shell(next, { cwd: project.home });
  expect(upgraded).toMatchObject({
    code: 0,
    stdout: "✓ flow/r1 upgraded, and woken\n  reworded: turn #1 of a\n",
  });
  await expect.poll(() => project.read("it's here/flow/r1/output.json")).toContain('"out"');
  expect(await project.did()).toEqual(["publish"]);
  for (const reader of [["inbox"], ["logs", "r1"]]) {
    const { stdout } = await project.awf([...reader, ...place]);
    expect(stdout).toContain("flow/r1 was held (changed)");
    expect(stdout).not.toMatch(/^ {2}next:/m);
  }
});

test("tick --watch tells of a hold once, and lifts it when an imported file is put back", async () => {
  const project = await tracedProject(PUBLISHES);
  await project.awf(ASK);
  await project.write(wording("Write the notes."));
  expect(await project.json(["emit", "r1", "go"])).toMatchObject({
    exit: 0,
    ok: true,
    held: { code: "changed" },
  });

  const watcher = project.start(["tick", "--watch", "--json"]);
  await watcher.printed('"held"');
  // A later tick has come round once this run is woken.
  await project.write({ "nap.ts": workflowFile('run: (wf) => wf.sleep("nap", "1s"),') });
  await project.awf(["run", "nap.ts", "--id", "nap", "--park"]);
  await watcher.printed("flow/nap");
  await project.write(wording("Wirte the notes."));

  expect(await project.reaches("completed")).toMatchObject({ attempt: 3, value: "out" });
  await watcher.printed(/r1","outcome":"woken/);
  expect(jsonLines(watcher.stdout).map(({ ref, outcome }) => `${ref} ${outcome}`)).toEqual([
    "flow/r1 held",
    "flow/nap woken",
    "flow/r1 woken",
  ]);
  expect(await project.did()).toEqual(["publish"]);
});

test("a reply over HTTP, and a tick after another edit, each say that the run is held", async () => {
  const files = asking();
  const reworded = (text: string) => ({ "flow.ts": `${files["flow.ts"]}`.replace("Go.", text) });
  const project = await watchedProject(files);
  await project.awf([...ASK, "--park"]);
  await project.write(reworded("Go on."));

  const server = await served(project);
  expect(
    await server.call("/api/reply", { body: { run: "r1", agent: "a", text: "Yes." } }),
  ).toMatchObject({ http: 200, waking: { outcome: "woken", held: { code: "changed" } } });
  server.process.kill("SIGKILL");
  await server.process.finished;

  await project.write(reworded("Go now."));
  expect(await project.json(["tick"])).toMatchObject({
    exit: 0,
    outcome: "woken",
    held: { why: expect.stringContaining("Go now.") },
  });
  await project.write(files);
  expect(await project.json(["tick"])).not.toHaveProperty("held");
  expect(await project.reaches("completed")).toMatchObject({ value: "Yes." });
});

test("upgrade --workflow goes past a refusal, and --dry-run changes nothing", async () => {
  const flow = (extra: string) =>
    tracedFlow(
      `await ask("a", prompts.first);
       ${extra}
       await wf.step("publish", () => did("publish " + wf.runId));
       if (wf.runId === "stops") wf.stop("not yet");
       if (wf.runId !== "done") await wf.race("go", { go: wf.signal("go") });`,
      EVENTS,
    );
  const project = await tracedProject(flow(""));
  for (const id of ["waits", "r1", "stops", "done"])
    await project.awf(["run", "flow.ts", "--id", id, "--rehearse", "scripts.ts"]);
  await project.write({
    ...wording("Write the notes."),
    ...flow(`if (wf.runId === "waits") await wf.sleep("added", "1h");
      await wf.step("lint", () => did("lint " + wf.runId));
      console.log("not for standard output");`),
  });

  const before = await project.record();
  expect(await project.json(["upgrade", "r1", "--dry-run"])).toMatchObject({
    exit: 0,
    outcome: "would-upgrade",
    reworded: [{ description: "turn #1 of a" }],
    added: [{ description: 'step "lint"' }],
  });
  expect(await project.record()).toBe(before);

  const upgraded = await project.awf(["upgrade", "--workflow", "flow", "--json"]);
  expect(upgraded.code).toBe(1);
  expect(jsonLines(upgraded.stdout)).toMatchObject([
    { ref: "flow/waits", outcome: "refused", code: "changed" },
    { ref: "flow/r1", outcome: "upgraded", waking: { outcome: "woken" } },
    { ref: "flow/stops", outcome: "upgraded", next: "awf run flow.ts --id stops --continue" },
  ]);
  await expect.poll(async () => (await project.did()).slice(4)).toEqual(["lint r1"]);
});

test("two runs that wake each other with wf.emit both finish", async () => {
  const project = await watchedProject({
    "flow.ts": `import { defineWorkflow, z } from "@awf/workflow";
      const flow = defineWorkflow({
        meta: { name: "flow" },
        events: { ball: z.object({}) },
        async run(wf) {
          await wf.race("first", { ball: wf.signal("ball") });
          await wf.emit(flow, wf.runId === "r1" ? "r2" : "r1", "ball", {});
          await wf.race("second", { ball: wf.signal("ball") });
        },
      });
      export default flow;`,
  });
  await project.awf(START);
  await project.awf(["run", "flow.ts", "--id", "r2"]);
  await Promise.all(["r1", "r2"].map((run) => project.awf(["emit", run, "ball"])));
  for (const run of ["r1", "r2"]) await project.reaches("completed", run);
});

test("an upgrade says that it cannot tell a reworded last turn from an added one", async () => {
  const project = await tracedProject(tracedFlow(`await ask("a", prompts.first); wf.stop("no");`));
  await project.awf(ASK);
  await project.write(wording("Write the notes."));
  const { stdout } = await project.awf(["upgrade", "r1", "--dry-run"]);
  expect(stdout).toMatch(/unsure: turn #1 of a\n.*cannot tell a rewording/);
});
