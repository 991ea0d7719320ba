import { defineWorkflow } from "@awf/workflow";
import { expect, test } from "vitest";
import { answer, testWorkflow } from "../index.ts";

const lander = defineWorkflow({
  meta: { name: "lander" },
  async run(wf) {
    const tree = await wf.worktree("parser");
    const dev = await wf.agents.open({ key: "dev", runtime: "codex", cwd: tree.cwd });
    await dev.run({ prompt: "Make the parser accept trailing commas." });

    const landing = await wf.land(tree, { onto: "next", check: "npm test", fixWith: dev });
    if (!landing.landed) throw new Error(landing.reason);
    return landing.commit;
  },
});

test("a list has an entry for each try, with a turn of `fixWith` between each two", async () => {
  const run = await testWorkflow(lander, {
    agents: { dev: answer("Done.") },
    land: { parser: [{ conflict: ["parser.ts"] }, { landed: true, commit: "abc123" }] },
  });
  expect(run.value).toBe("abc123");
  expect(run.turnsOf("dev")[1]?.prompt).toContain("parser.ts");
});
