import { expect, test } from "vitest";
import { jsonLines, scratchProject } from "../test-support/index.ts";

const FILES = {
  "prompts.ts": `interface Unused {
  field: string;
}

let asked = 0;
export const began: number = Date.now();
export const nextPrompt = (): string => \`Task \${++asked}.\`;`,
  "flow.ts": `import { appendFileSync } from "node:fs";
import { defineWorkflow, z } from "@awf/workflow";
import { began, nextPrompt } from "./prompts.ts";

type Unused = {
  field: string;
};

export default defineWorkflow({
  meta: { name: "flow" },
  args: z.object({ dated: z.boolean().default(false) }),
  async run(wf, { dated }) {
    console.log("chatter");
    const dev = await wf.agents.open({ key: "dev", runtime: "codex", onLimit: "wait" });
    await dev.run({ prompt: dated ? \`Since \${began}.\` : nextPrompt() });
    await wf.step("push", () => appendFileSync(\`\${wf.cwd}/pushes\`, "push\\n"));
  },
});`,
  "agents.ts": `import { answer } from "@awf/testing";
export default { agents: { dev: answer("Done.") } };`,
  "all.ts": `import scripts from "./agents.ts";
export default { ...scripts, steps: { push: undefined } };`,
};

test("a fault exits 1, with its line and that of its cause, in a module that each attempt loads anew", async () => {
  const project = await scratchProject(FILES);
  const { code, stdout, stderr } = await project.awf([
    "drill",
    "flow.ts",
    "--rehearse",
    "all.ts",
    "--",
    "--dated",
  ]);

  expect({ code, stderr }).toEqual({ code: 1, stderr: "" });
  expect(stdout).toMatch(/^✗ prompt: .*\n.*- "Since \d+\."\n.*\n {2}at flow\.ts:15\n/);
  expect(stdout).toContain("`Date.now()` at prompts.ts:6");
  expect(stdout).toContain("✗ flow has 1 fault.");
});

test("`awf run --rehearse` takes a drill's scripts, and says which it ignores", async () => {
  const project = await scratchProject({
    ...FILES,
    "both.ts": `import scripts from "./all.ts";
export default { ...scripts, participants: {}, events: [{ name: "late", data: {} }] };`,
  });
  const { code, stderr } = await project.awf(["run", "flow.ts", "--rehearse", "both.ts"]);

  expect(stderr).toContain("This run ignores `participants`, `events` in both.ts");
  expect(code).toBe(0);
});

test("a step with no script exits 2, and with --real-steps it runs once", async () => {
  const project = await scratchProject(FILES);
  const drill = ["drill", "flow.ts", "--rehearse", "agents.ts", "--json"];

  const uncovered = await project.awf(drill);
  expect(uncovered.code).toBe(2);
  expect(jsonLines(uncovered.stdout)).toMatchObject([
    { v: 1, outcome: "incomplete", faults: [{ kind: "not-covered", at: { line: 16 } }] },
  ]);

  const real = await project.awf([...drill, "--real-steps"]);
  expect(jsonLines(real.stdout)).toMatchObject([
    { outcome: "passed", faults: [], passes: { limit: 1 } },
  ]);
  expect(real.code).toBe(0);
  expect(await project.read("pushes")).toBe("push\n");
});
