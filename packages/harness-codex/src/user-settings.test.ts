import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { asArray, asObject } from "@awf/harness";
import { callTool, httpError, say, shell } from "@awf/scripted-model";
import { describe, expect, test } from "vitest";
import { connect } from "./connection.ts";
import { GIF, PLACEMENTS, realCodex, runTurn } from "./test-support/real-codex.ts";
import { CLIENT } from "./thread.ts";

const SHOP = fileURLToPath(new URL("test-support/mcp-server.mjs", import.meta.url));

/** Marks the user's hooks as reviewed, as a person does in the terminal interface. */
async function trustHooks({ optionsWith, home, cwd }: Awaited<ReturnType<typeof realCodex>>) {
  const child = optionsWith().spawn("codex", ["app-server"]);
  const connection = connect(child, { onRequest: () => false, onNotification() {}, onClose() {} });
  await connection.request("initialize", CLIENT);
  const response = await connection.request("hooks/list", { cwds: [cwd] });
  await child.end();
  const [listed] = asArray("result" in response && response.result.data);
  for (const { key, currentHash } of asArray(asObject(listed)?.hooks).map(
    (it) => asObject(it) ?? {},
  )) {
    const entry = `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`;
    appendFileSync(join(home, ".codex/config.toml"), entry);
  }
}

const hook = (event: string, command: string) =>
  `hooks.${event} = [{ hooks = [{ type = "command", command = ${JSON.stringify(command)} }] }]`;

describe.each(PLACEMENTS)("%s", (placement) => {
  test("a prompt that the user's hook refuses is blocked, with the hook's reason", async () => {
    const screen = `case $(cat) in
      *exit-two*) echo "Name a ticket." >&2; exit 2;;
      *by-decision*) echo '{"decision":"block","reason":"No secrets, please."}';;
      *by-stopping*) echo '{"continue":false,"stopReason":"Not on Fridays."}';;
      *) echo '{"systemMessage":"Looks fine."}';;
    esac`;
    const config = () =>
      [hook("UserPromptSubmit", screen), hook("SessionStart", "touch began")].join("\n");
    const scratch = await realCodex(() => say("ok"), { placement, config });
    await trustHooks(scratch);
    const session = await scratch.open();

    for (const [prompt, reason] of [
      ["exit-two", "Name a ticket."],
      ["by-decision", "No secrets, please."],
      ["by-stopping", "Not on Fridays."],
    ] as const) {
      expect((await runTurn(session, prompt)).ending).toEqual({
        kind: "blocked",
        reason: expect.stringMatching(new RegExp(`hook.* refuse the prompt: ${reason}$`)),
      });
    }
    expect((await runTurn(session, "fine")).ending).toEqual({ kind: "completed" });
    expect(scratch.model.requests.map(({ prompt }) => prompt)).toEqual(["fine"]);
    expect(existsSync(join(scratch.cwd, "began")), "their hook runs beside awf's").toBe(true);
    // In a pane it is on the screen.
    const messages = placement === "pane" ? [] : ["A hook of codex says: Looks fine."];
    expect(scratch.warnings).toEqual(messages);
  });

  test("the request after a compaction has what the model must read again", async () => {
    const afterCompaction = `{ You are the reviewer. ${"Be thorough. ".repeat(2000)}\ud83d End.`;
    const replies = [shell("seq 4000"), say("A summary"), say("Done")];
    // The second request is over the limit, once the command's output is counted.
    const config = () => "model_auto_compact_token_limit = 2000";
    const { open, model } = await realCodex(() => replies.shift() ?? say("Again"), {
      placement,
      config,
    });
    const session = await open();
    const turn = await runTurn(session, "go", undefined, undefined, { afterCompaction });

    expect(turn).toMatchObject({ ending: { kind: "completed" }, compacted: true });
    expect(turn.progress.filter(({ kind }) => kind === "text")).toEqual([
      { kind: "text", text: "Done" },
    ]);
    const whole = afterCompaction.replace("\ud83d", "\ufffd");
    const copies = model.requests.map(
      ({ conversation }) => conversation.filter(({ text }) => text === whole).length,
    );
    expect(copies).toEqual([0, 0, 1]);
    expect((await runTurn(session, "next")).compacted).toBeUndefined();
  });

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
