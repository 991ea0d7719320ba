import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tracedFlow, wording } from "../test-support/changing-runs.ts";
import { ASK, printedCommand } from "../test-support/waiting-runs.ts";
import { team } from "./machines.ts";

/** Item `b` fails until there is a file `fixed`, and each agent answers with its prompt. */
const files = (afterwards = "", fields = "") => ({
  ...wording("Wirte."),
  ...tracedFlow(
    `const results = await wf.parallel(["a", "b"], async (key) => {
      const said = await ask(key, prompts.first);
      if (key === "b" && !existsSync("fixed")) throw new Error("no tests");
      await wf.step("push", () => did("push " + key));
      return said;
    }, { settle: true, key: (key) => key });
    ${afterwards}
    return results.map(({ value }) => value ?? null);`,
    fields,
  ),
  "scripts.ts": `import { answer } from "@awf/testing";
    export default { agents: { "*": answer((turn) => turn.prompt) } };`,
});

test("a remote run's failed item is retried on the workers, from another checkout", async () => {
  const { machine, workersOf } = await team(files());
  const [one, desk, laptop] = [
    await machine("one"),
    await machine("desk"),
    await machine("laptop"),
  ];
  const [first] = await Promise.all([desk.awf([...ASK, "--remote"]), one.worker()]);
  expect(first).toMatchObject({ code: 0, stderr: expect.stringContaining("1 of 2 items failed") });

  await one.write({ fixed: "" });
  expect(await laptop.json("retry", "r1", "--dry-run")).toMatchObject([{ items: ["b"] }]);
  const retried = await laptop.shell(`${printedCommand(first.stderr, "retry")} --message Hurry.`);
  expect(retried.code, retried.stderr).toBe(0);
  expect(JSON.parse(retried.stdout)).toEqual([
    expect.not.stringContaining("Hurry."),
    expect.stringContaining("Hurry."),
  ]);
  expect(await workersOf("flow/r1")).toEqual(["one", "one"]);
  expect(await one.read("did.log")).toBe("push a\npush b\n");
});

test("a remote run is held by a deployed edit, and its `next` works in another checkout", async () => {
  const { machine, reaches } = await team(
    files('await wf.race("go", { go: wf.signal("go") });', "events: { go: z.object({}) },"),
  );
  const [one, desk] = [await machine("one"), await machine("desk")];
  await Promise.all([desk.awf([...ASK, "--remote"]), one.worker()]);
  for (const checkout of [one, desk]) await checkout.write(wording("Write."));

  expect((await desk.awf(["emit", "r1", "go"])).code).toBe(0);
  await expect
    .poll(() => desk.json("runs", "r1"))
    .toMatchObject([{ held: { code: "changed", next: "awf upgrade flow/r1" } }]);
  expect(await desk.shell("awf upgrade flow/r1")).toMatchObject({ code: 0 });
  await reaches("flow/r1", "completed");
  expect(await one.read("did.log")).toBe("push a\n");
});

test("with no workers, another machine retries a failed item itself", async () => {
  const { machine } = await team(files(), { workers: false });
  const [desk, laptop] = [await machine("desk"), await machine("laptop")];
  await desk.awf(ASK);
  // The two machines share a disk, on which a real laptop would not find this folder.
  rmSync(desk.dir, { recursive: true });
  await laptop.write({ fixed: "" });
  const retried = await laptop.awf(["retry", "r1"]);
  expect(retried.code, retried.stderr).toBe(0);
  expect(await laptop.read("did.log")).toBe("push b\n");
});

test("a held remote run goes on when its file is put back, also while its worker is restarted", async () => {
  const { machine, entries, store } = await team(
    files("for (;;) await wf.receive();", "events: { go: z.object({}) },"),
    { lease: "3s" },
  );
  const [one, desk] = [await machine("one"), await machine("desk")];
  const [, worker] = await Promise.all([desk.awf([...ASK, "--remote"]), one.worker()]);
  const held = async () => (await store.runs())[0]?.held?.code;
  const hold = async (code: string) => {
    await desk.awf(["emit", "r1", "go"]);
    await expect.poll(held).toBe(code);
  };

  rmSync(join(one.dir, "prompts.ts"));
  await hold("load");
  await one.write(wording("Wirte."));
  await expect.poll(() => entries("flow/r1", "attempt-ended")).toHaveLength(2);

  await one.write(wording("Write."));
  await hold("changed");
  worker.kill("SIGTERM");
  await worker.finished;
  await one.write(wording("Wirte."));
  await one.worker();
  await expect.poll(() => entries("flow/r1", "batch-acknowledged")).toHaveLength(2);
  // So it was not the backoff that woke the run.
  expect(await entries("flow/r1", "files-changed")).toHaveLength(2);
  expect(await one.read("did.log")).toBe("push a\n");
});
