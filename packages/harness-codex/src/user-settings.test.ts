import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { callTool, httpError, say, shell } from "@awf/scripted-model";
import { describe, expect, test } from "vitest";
import { GIF, PLACEMENTS, realCodex, runTurn } from "./test-support/real-codex.ts";
import { hook, trustHooks } from "./test-support/user-hooks.ts";

const SHOP = fileURLToPath(new URL("test-support/mcp-server.mjs", import.meta.url));

test("what the user's hook says of a prompt goes to the log", async () => {
  const config = () => hook("UserPromptSubmit", `echo '{"systemMessage":"Looks fine."}'`);
  const scratch = await realCodex(() => say("ok"), { config });
  await trustHooks(scratch);
  expect((await runTurn(await scratch.open(), "fine")).ending).toEqual({ kind: "completed" });
  expect(scratch.warnings).toEqual(["A hook of codex says: Looks fine."]);
});

describe.each(PLACEMENTS)("%s", (placement) => {
  test("permissions: it reads anywhere, commits only where .git is writable, and uses allowed tools", async () => {
    const commit = "git -c user.name=a -c user.email=a@example.com commit --allow-empty -m saved";
    const escalate = { sandbox_permissions: "require_escalated", justification: "It is outside." };
    const calls = {
      order: callTool("mcp__my_shop__order", { item: "tea" }),
      read: shell("cat ../notes"),
      commit: shell(commit),
      patch: callTool(
        "apply_patch",
        "*** Begin Patch\n*** Add File: ../patched\n+x\n*** End Patch",
      ),
      command: callTool("exec_command", { cmd: "touch ../touched", ...escalate }),
    };
    const { open, model, root, cwd } = await realCodex(
      ({ prompt, step }) => (step || !(prompt in calls) ? say("ok") : calls[prompt as "read"]),
      {
        placement,
        config: () =>
          `mcp_servers.my-shop = { command = "node", args = [${JSON.stringify(SHOP)}], required = true }`,
      },
    );
    appendFileSync(join(root, "notes"), "from-the-notes");
    const permissions = {
      level: "workspace",
      write: [],
      network: false,
      read: [root, join(root, "not-yet")],
    } as const;
    let session = await open({
      permissions: { ...permissions, allow: ["apply_patch", "my-shop"] },
    });
    const asked: string[] = [];
    async function resultOf(prompt: keyof typeof calls) {
      await runTurn(session, prompt, undefined, async (event) => {
        if (event.kind !== "permission") return;
        asked.push(event.tool);
        await session.answer?.(event.id, { kind: "decline", message: "No." });
      });
      return model.requests.at(-1)?.toolResults.join();
    }

    expect(await resultOf("read")).toContain("from-the-notes");
    expect(await resultOf("commit")).toMatch(/\.git.*(Read-only file system|not permitted)/);
    expect(await resultOf("order")).toContain("Ordered tea");
    await resultOf("patch");
    await resultOf("command");
    expect(readFileSync(join(root, "patched"), "utf8")).toBe("x\n");
    expect([asked, existsSync(join(root, "touched"))]).toEqual([["shell"], false]);

    await session.release();
    session = await open({
      permissions: { ...permissions, write: [join(cwd, ".git")], allow: ["shell"] },
    });
    expect(await resultOf("commit")).toContain("(root-commit)");
    await resultOf("command");
    expect([asked, existsSync(join(root, "touched"))]).toEqual([["shell"], true]);
  });
});

test("in a pane, a usage limit says when it resets, and a path to an image stays text", async () => {
  const resetsAt = Math.ceil(Date.now() / 60_000) * 60 + 3 * 86_400;
  const limit = httpError(429, { error: { type: "usage_limit_reached", resets_at: resetsAt } });
  const { open, model, cwd } = await realCodex(() => limit, { placement: "pane", retries: 0 });
  const image = join(cwd, "dot.gif");
  appendFileSync(image, GIF, "base64");

  expect((await runTurn(await open(), image)).ending).toMatchObject({
    kind: "failed",
    limited: true,
    retryAt: (resetsAt + 60) * 1000,
  });
  expect(model.requests.map(({ prompt }) => prompt)).toEqual([`Message: ${image}`]);
});
