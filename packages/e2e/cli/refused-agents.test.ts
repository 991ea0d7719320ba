import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { say } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { cursorProject } from "../test-support/cursor-project.ts";
import { workflowFile } from "../test-support/index.ts";

const TWINS = workflowFile(`async run(wf) {
  await Promise.all(["dev", "Dev"].map((key) => wf.agents.open({ key, runtime: "cursor" })));
}`);

test("keys that differ only in case are refused where the file system would merge them", async () => {
  const project = await cursorProject(() => say("ok"), { "flow.ts": TWINS });
  const ignoresCase = existsSync(join(project.dir, "FLOW.TS"));
  expect((await project.awf(["run", "flow.ts"])).code).toBe(ignoresCase ? 1 : 0);

  // A link plays the part of a file system on which both spellings are one folder.
  const folder = join(project.dir, ".awf/runs/flow/r1");
  mkdirSync(join(folder, "transcripts"), { recursive: true });
  if (!ignoresCase) symlinkSync("transcripts", join(folder, "TRANSCRIPTS"));
  expect(await project.awf(["run", "flow.ts", "--id", "r1"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("The keys Dev and dev differ only in letter case"),
  });
});

test("an agent with MCP servers is refused on a harness that has none", async () => {
  const flow = workflowFile(`async run(wf) {
    await wf.agents.open({ key: "a", runtime: "cursor", mcp: { db: { command: "db-mcp" } } });
  }`);
  const project = await cursorProject(() => say("ok"), { "flow.ts": flow });
  expect(await project.awf(["run", "flow.ts"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("a has `mcp` servers, which cursor cannot be given"),
  });
});
