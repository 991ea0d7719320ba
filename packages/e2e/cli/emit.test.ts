import { mkdir, symlink } from "node:fs/promises";
import { join } from "node:path";
import { emit } from "@awf/client";
import { expect, test } from "vitest";
import { workflowFile } from "../test-support/index.ts";
import { CONTINUE, START, watchedProject } from "../test-support/waiting-runs.ts";

const WORKFLOW_PACKAGE = new URL("../../workflow", import.meta.url);

/** Gathers each `add`, and returns them on `done`. */
const TALLY = workflowFile(`
  events: {
    add: z.object({ item: z.object({ n: z.number().refine((n) => n !== 13, "is unlucky") }) }),
    done: z.object({}),
  },
  starts: ["add"],
  async run(wf) {
    console.log("printed by the workflow");
    const seen = [];
    for (;;) {
      const won = await wf.race("next", { add: wf.signal("add"), done: wf.signal("done") });
      if (won.done) return seen;
      seen.push(won.add.data.item.n);
    }
  },`);

const add = (n: unknown) => ["add", JSON.stringify({ item: { n } })];
const ACCEPTED = { exit: 0, v: 1, ok: true, outcome: "accepted" };
const refused = (code: string, error: string) => ({ code, error: expect.stringContaining(error) });

async function parkedTally() {
  const project = await watchedProject({ "flow.ts": TALLY });
  const { stderr } = await project.awf(START);
  expect(stderr).toContain("emit: awf emit flow/r1 done");
  return project;
}

test("events come as an argument or on standard input, until the run has ended", async () => {
  const project = await parkedTally();
  expect(await project.json(["emit", "r1", ...add(1)])).toEqual(ACCEPTED);
  const input = Buffer.from('\uFEFF{"item":\r\n{"n":2}}\r\n', "utf16le");
  expect(await project.json(["emit", "r1", "add"], { input, cwd: project.home })).toEqual(ACCEPTED);
  expect((await project.awf(["emit", "r1", "done"])).stdout).toBe("✓ flow/r1: accepted done\n");
  expect((await project.reaches("completed")).value).toEqual([1, 2]);
  expect((await project.awf(["logs", "r1"])).stdout).toContain("event add from command");
  expect(await project.json(["emit", "r1", ...add(3)])).toEqual({
    exit: 1,
    v: 1,
    ok: false,
    outcome: "refused",
    why: "flow/r1 has ended (completed).",
  });
});

test("a wrong name, path or call is refused, and records nothing", async () => {
  const project = await parkedTally();
  const deep = "[".repeat(20_000) + "]".repeat(20_000);
  for (const [words, code, error] of [
    [["r1", "ad", "{}"], "event", "It declares: add, done"],
    [["r1", ...add("1")], "event", "item.n: "],
    [["r1", ...add(13)], "event", "item.n: is unlucky"],
    [["r1", "add", "{item}"], "event", "not JSON"],
    [["r1", "add", '{"item":{"n":12345678901234567890}}'], "event", "at n is too large"],
    [["r1", "add", deep], "event", "limit of 100 levels"],
    [["r2", ...add(1)], "no-run", "r2"],
    [["r1"], "usage", "<event> is missing"],
    [["r1", "done", "--id", "r1"], "usage", "--id goes with --target"],
    [["--target", "flow.ts", "done"], "usage", "--target needs --id"],
    [["--target", "flow.ts", "--id", "r2", "done"], "no-run", "The events that can: add"],
    [["--target", "flow.ts", "--id", "r2", ...add(13)], "event", "is unlucky"],
  ] as const) {
    expect(await project.json(["emit", ...words])).toMatchObject(refused(code, error));
  }
  const sent = emit({ cwd: project.dir, run: "r1", event: "add", data: { item: { n: "1" } } });
  await expect(sent).rejects.toMatchObject({
    code: "event",
    message: expect.stringMatching(/:\n {2}item\.n: [^\n]*$/),
  });
  await expect(
    emit({ cwd: project.dir, run: "r1", event: "add", data: JSON.parse(deep) }),
  ).rejects.toMatchObject({ code: "event", message: expect.stringContaining("100 levels") });
  expect(await project.entries("event")).toEqual([]);
  expect((await project.json(["runs"])).runs).toHaveLength(1);
});

test("when the file does not load, the recorded schema checks the data, and the event is kept", async () => {
  const project = await parkedTally();
  await project.write({ "flow.ts": 'throw new Error("broken");' });
  expect(await project.json(["emit", "r1", ...add("1")])).toMatchObject(refused("event", "item.n"));
  expect(await project.json(["emit", "r1", "done"])).toEqual({
    ...ACCEPTED,
    ok: false,
    held: expect.objectContaining({ code: "load" }),
    why: expect.stringContaining("broken"),
  });
  await project.write({ "flow.ts": TALLY });
  expect(await project.json(CONTINUE)).toMatchObject({ outcome: "completed" });
});

test("a file that hangs while it loads does not cost the event", async () => {
  const project = await parkedTally();
  await project.write({ "flow.ts": "for (;;);" });
  const { stderr } = await project.awf(["emit", "r1", "done"], { env: { AWF_LOAD_TIMEOUT: "1s" } });
  expect(stderr).toContain("is held (load)");
  await project.write({ "flow.ts": TALLY });
  expect(await project.json(CONTINUE)).toMatchObject({ outcome: "completed" });
});

test("one event id sent ten times at once creates one run, and is taken once", async () => {
  const project = await watchedProject({ "flow.ts": TALLY });
  const words = ["emit", "--target", "flow.ts", "--id", "r1", ...add(5), "--event-id", "1.10"];
  const results = await Promise.all(Array.from({ length: 10 }, () => project.json(words)));
  expect(results.filter(({ outcome }) => outcome !== "duplicate")).toEqual([ACCEPTED]);
  await project.awf(["emit", "--target", "flow.ts", "--id", "r1", "done"]);
  expect((await project.reaches("completed")).value).toEqual([5]);
  expect((await project.entries("event"))[0].event.id).toBe("1.10");
});

test("an event that lands as the run parks is never left waiting", async () => {
  const project = await parkedTally();
  const send = (event: string, data?: unknown) =>
    emit({ cwd: project.dir, run: "r1", event, data });
  const numbers = Array.from({ length: 12 }, (_, n) => n);
  // `emit` resolves as the woken attempt starts, so the next event meets it on its way to parking.
  for (const n of numbers) {
    expect(await send("add", { item: { n } })).toMatchObject({ ok: true });
    await new Promise((resolve) => setTimeout(resolve, n * 4));
  }
  await send("done");
  expect((await project.reaches("completed")).value).toEqual(numbers);
});

test.each(["tally.ts", "tally.mjs"])(
  "wf.emit creates and wakes a run of the workflow in %s",
  async (file) => {
    const project = await watchedProject({
      [file]: TALLY,
      "sender.ts": `import { defineWorkflow } from "@awf/workflow";
      import tally from "./${file}";
      export default defineWorkflow({ meta: { name: "sender" }, run: async (wf) => [
        await wf.emit(tally, "r1", "done", {}),
        await wf.emit(tally, "r1", "add", { item: { n: 4 } }),
        await wf.emit(tally, "r1", "done", {}),
      ] });`,
    });
    // With the package installed, Node itself loads a JavaScript file.
    await mkdir(join(project.dir, "node_modules/@awf"), { recursive: true });
    await symlink(WORKFLOW_PACKAGE, join(project.dir, "node_modules/@awf/workflow"));
    const { value } = await project.json(["run", "sender.ts", "--id", "s"]);
    expect(value).toMatchObject([
      { outcome: "refused" },
      { outcome: "accepted" },
      { outcome: "accepted" },
    ]);
    expect((await project.reaches("completed")).value).toEqual([4]);
  },
);
