import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { callTool, say } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { runTurn, scratchClaude } from "./test-support/scratch-claude.ts";

test("the agent uses its skill and reads its files unasked, but may not change them", async () => {
  const { open, root, model } = await scratchClaude(({ prompt, step }) => {
    if (prompt === "go") return step === 0 ? callTool("Skill", { skill: "awf:tidy" }) : say("lost");
    const file_path = `${/Base directory for this skill: (.*)/.exec(prompt)?.[1]}/rules.md`;
    if (step === 0) return callTool("Read", { file_path });
    return step === 1 ? callTool("Write", { file_path, content: "None." }) : say("done");
  });
  const path = join(root, "skills (old), [new]", "tidy");
  mkdirSync(path, { recursive: true });
  writeFileSync(join(path, "SKILL.md"), "---\ndescription: Tidies\n---\nSee rules.md.\n");
  writeFileSync(join(path, "rules.md"), "Socks go in pairs.");
  const session = await open({ skills: [{ name: "tidy", path }] });

  const { events } = await runTurn(session, "go", undefined, async (event) => {
    if ("id" in event) await session.answer?.(event.id, { kind: "decline", message: "No." });
  });
  expect(events.filter(({ kind }) => kind === "permission")).toMatchObject([{ tool: "Write" }]);
  expect(model.requests.at(-1)?.toolResults[0]).toContain("Socks go in pairs.");
});
