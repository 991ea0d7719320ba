import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { callTool, shell } from "@awf/scripted-model";
import { describe, expect, test } from "vitest";
import { askingCodex } from "./test-support/asking-codex.ts";

const DECLINE = { kind: "decline", message: "Not today." } as const;
const command = (justification: string) =>
  callTool("exec_command", {
    cmd: "touch ../outside",
    sandbox_permissions: "require_escalated",
    justification,
  });
const patch = () =>
  callTool("apply_patch", "*** Begin Patch\n*** Add File: ../outside\n+x\n*** End Patch");

describe.each([undefined, "gpt-5.5"])("with model %s", (model) => {
  test.each([
    ["shell", command, /touch \.\.\/outside.*\n\(in .*project\)$/],
    ["apply_patch", patch, /^add \/.*\/outside\nx\n$/],
  ])("%s leaves the sandbox only when allowed, each time", async (tool, call, text) => {
    const { attempt, asked, root } = await askingCodex(model);

    expect(await attempt(call("May I?"), DECLINE)).toContain("Not today.");
    await attempt(call("Please?"), { kind: "answers", answers: ["yes"] });
    expect(existsSync(join(root, "outside"))).toBe(false);
    await attempt(call("And now?"), { kind: "allow" });
    expect(existsSync(join(root, "outside"))).toBe(true);

    expect(asked[0]).toMatchObject({ kind: "permission", tool, text: expect.stringMatching(text) });
    expect(asked).toEqual(Array(3).fill({ ...asked[0], id: expect.any(String) }));
  });
});

test("a request for wider permissions is granted only when allowed", async () => {
  const { attempt, asked, root } = await askingCodex(
    "gpt-5.5",
    "features.request_permissions_tool = true",
  );
  const call = callTool("request_permissions", { permissions: { file_system: { write: [root] } } });

  const refused = await attempt(call, DECLINE);
  expect(refused).toContain("Not today.");
  expect(refused).not.toContain(root);
  expect(await attempt(call, { kind: "allow" })).toContain(root);
  expect(asked[0]).toMatchObject({ text: expect.stringContaining(root) });
});

test("an MCP tool that needs approval runs only when allowed", async () => {
  const server = fileURLToPath(new URL("test-support/mcp-server.mjs", import.meta.url));
  const { attempt, asked } = await askingCodex(
    undefined,
    `mcp_servers.shop = { command = "node", args = [${JSON.stringify(server)}], required = true }`,
  );
  const call = callTool("mcp__shop__order", { item: "tea" });

  const refused = await attempt(call, DECLINE);
  expect(refused).toContain("Not today.");
  expect(refused).not.toContain("Ordered");
  expect(await attempt(call, { kind: "allow" })).toContain("Ordered tea");
  expect(asked[0]).toMatchObject({ tool: "shop", text: expect.stringMatching(/order.*"tea"/s) });
});

test("with full permissions only a question is raised", async () => {
  const { attempt, asked, root } = await askingCodex("gpt-5.5", "", { level: "full" });
  await attempt(patch());
  expect(existsSync(join(root, "outside"))).toBe(true);
  // codex asks about a forced removal even with no sandbox.
  await attempt(shell("rm -f ../outside"));
  expect(existsSync(join(root, "outside"))).toBe(false);

  const options = ["red", "blue"].map((label) => ({ label, description: label }));
  const questions = [{ id: "c", header: "Colour", question: "Colour?", options }];
  const ask = callTool("request_user_input", { questions });
  expect(await attempt(ask, { kind: "answers", answers: ["teal"] })).toContain("teal");
  expect(asked).toMatchObject([{ kind: "question" }]);
});
