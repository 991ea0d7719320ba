import { existsSync } from "node:fs";
import { join } from "node:path";
import { callTool, say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { realCodex, runTurn } from "./test-support/real-codex.ts";

test.each([
  [
    "a command",
    callTool("exec_command", {
      cmd: "touch ../outside",
      sandbox_permissions: "require_escalated",
      justification: "May I?",
    }),
  ],
  [
    "a patch",
    callTool("apply_patch", "*** Begin Patch\n*** Add File: ../outside\n+x\n*** End Patch"),
  ],
])("%s that asks to leave the sandbox is denied, and the turn goes on", async (_, call) => {
  for (const name of [undefined, "gpt-5.5"]) {
    const { open, model, root } = await realCodex(({ step }) => (step === 0 ? call : say("Fine")));

    expect((await runTurn(await open({ model: name }), "go")).ending.kind).toBe("completed");
    expect(model.requests[1]?.toolResults[0]).toMatch(/rejected by user/);
    expect(existsSync(join(root, "outside"))).toBe(false);
  }
});

test("request_user_input learns that nobody answered", async () => {
  const options = ["red", "blue"].map((label) => ({ label, description: label }));
  const questions = [{ id: "colour", header: "Colour", question: "Which?", options }];
  const { open, model } = await realCodex(
    ({ step }) => (step === 0 ? callTool("request_user_input", { questions }) : say("Fine")),
    { config: () => "features.default_mode_request_user_input = true" },
  );

  expect((await runTurn(await open({ model: "gpt-5.5" }), "go")).ending.kind).toBe("completed");
  expect(model.requests[1]?.toolResults).toEqual(['{"answers":{}}']);
});

test("request_user_input_async learns that nobody answered", async () => {
  const questions = [{ title: "Which?", options: ["red", "blue"] }];
  const { open, model } = await realCodex(({ prompt, step }) => {
    if (prompt !== "go" || step > 50) return say("Fine");
    return step === 0 ? callTool("request_user_input_async", { questions }) : shell("true");
  });

  expect((await runTurn(await open(), "go")).ending.kind).toBe("completed");
  expect(model.requests.at(-1)?.prompt).toContain("Nobody answered");
});
