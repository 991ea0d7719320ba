import { expect, test } from "vitest";
import { jsonLines, scratchProject } from "../test-support/index.ts";

const REHEARSE = ["run", "hello.ts", "--rehearse", "hello.rehearsal.ts", "--id", "r1"];

test("init, then its rehearsal, in a folder with nothing installed; the output and record say so", async () => {
  const project = await scratchProject();
  expect((await project.awf(["init"])).code).toBe(0);

  const { code, stdout, stderr } = await project.awf(REHEARSE);
  expect({ code, stdout }).toEqual({ code: 0, stdout: "Hello, and welcome!\n" });
  for (const text of [stderr, (await project.awf(["logs", "r1"])).stdout]) {
    expect(text).toMatch(/a rehearsal[^$]*writer asks editor \(1\.1\)[^$]*Warm, always\./);
  }
  expect((await project.awf(["runs"])).stdout).toContain("completed (rehearsal)");
  expect(jsonLines((await project.awf(["runs", "r1", "--json"])).stdout)).toMatchObject([
    { rehearsal: true },
  ]);
});

test("init never overwrites a file", async () => {
  const project = await scratchProject({ "hello.ts": "mine" });
  expect((await project.awf(["init"])).stdout).toContain("kept hello.ts");
  expect(await project.read("hello.ts")).toBe("mine");
  expect(await project.read("hello.test.ts")).toContain("testWorkflow");
});

test("a rehearsal's question is answered from another process", async () => {
  const project = await scratchProject({
    "flow.ts": `import { defineWorkflow } from "@awf/workflow";
      export default defineWorkflow({ meta: { name: "flow" }, async run(wf) {
        const from = await wf.agents.open({ key: "a", runtime: "codex" });
        await wf.messages.allow({ from, to: await wf.participants.connect({ key: "boss" }), purpose: "Ask." });
        return (await from.run({ prompt: "Go." })).outcome.value;
      } });`,
    "scripts.ts": `import { answer } from "@awf/testing";
      export default { agents: { a: answer(async (turn) => (await turn.send("boss", "Ship?", { awaitReply: true })).text) } };`,
  });
  const run = project.start(["run", "flow.ts", "--rehearse", "scripts.ts", "--id", "r1", "--json"]);
  await run.printed("awf reply flow/r1 a --to 1.1");
  await project.awf(["reply", "r1", "a", "Ship it."]);
  expect(jsonLines((await run.finished).stdout)).toMatchObject([
    { value: "Ship it.", rehearsal: true },
  ]);
});

test.each([
  ["export const agents = {};", 2, "has no default export"],
  ["export default { agent: {} };", 2, 'no option "agent"'],
  ["export default { agents: {} };", 1, "writer, turn 1: it has no script"],
])("the rehearsal file `%s` exits %i", async (source, code, message) => {
  const project = await scratchProject({ "hello.rehearsal.ts": source });
  await project.awf(["init"]);
  expect(await project.awf(REHEARSE)).toMatchObject({
    code,
    stderr: expect.stringContaining(message),
  });
});
