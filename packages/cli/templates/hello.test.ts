import { noAnswer, testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import hello from "./hello.js";
import scripts from "./hello.rehearsal.js";

test("the writer takes the editor's tone", async () => {
  const run = await testWorkflow(hello, { args: { name: "team" }, ...scripts });

  expect(run.value).toEqual({ text: "Hello, and welcome!" });
  expect(run.turnsOf("writer")[0]?.prompt).toContain("team");
});

test("a writer that hangs stops the run, five virtual minutes later", async () => {
  const run = await testWorkflow(hello, { agents: { writer: noAnswer.hang() } });

  expect(run.ending.outcome).toBe("stopped");
});
