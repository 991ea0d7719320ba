import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Answer, Session } from "@awf/harness";
import { callTool, httpError, type Reply, say, shell } from "@awf/scripted-model";
import { beforeEach, expect, test } from "vitest";
import { codexAcp } from "./test-support/agents.ts";
import { run, startBench, WORKSPACE } from "./test-support/bench.ts";
import { setUpCodexAcp, WHY_CODEX_ACP_CANNOT_RUN } from "./test-support/codex-acp.ts";
import { startVault, TOKEN } from "./test-support/http-mcp-server.ts";

beforeEach(({ skip }) => skip(!!WHY_CODEX_ACP_CANNOT_RUN, WHY_CODEX_ACP_CANNOT_RUN));

test("its sandbox follows the permissions, and leaving it takes one unless that is allowed", async () => {
  const { options, folder, requests } = await startBench(setUpCodexAcp, ({ prompt, step }) => {
    const [, how, cmd] = /^(Run|Escalate) (.*)/.exec(prompt) ?? [];
    if (!cmd || step) return say("ok");
    const escalated = { cmd, sandbox_permissions: "require_escalated", justification: "Outside" };
    return how === "Run" ? shell(cmd) : callTool("exec_command", escalated);
  });
  const [granted, library] = [folder("granted"), folder("library")];
  const touch = async (session: Session, how: string, path: string, answer?: Answer) => {
    const { asked, ending } = await run(session, `${how} touch ${path}`, answer);
    expect(ending).toEqual({ kind: "completed" });
    return { asked, written: existsSync(path) };
  };
  const permissions = { ...WORKSPACE, write: [granted], read: [library] };
  const session = await codexAcp.open(options({ permissions }));
  const path = join(library, "a");

  expect(await touch(session, "Run", join(granted, "a"))).toEqual({ asked: [], written: true });
  expect(await touch(session, "Run", path)).toEqual({ asked: [], written: false });
  const asked = [{ tool: "execute", text: `touch ${path}` }];
  const no = { kind: "decline", message: "not-today" } as const;
  expect(await touch(session, "Escalate", path, no)).toEqual({ asked, written: false });
  expect(requests.at(-1)?.prompt).toContain("not-today");

  const trusted = await codexAcp.open(
    options({ permissions: { ...WORKSPACE, allow: ["execute"] } }),
  );
  expect(await touch(trusted, "Escalate", path)).toEqual({ asked: [], written: true });
  const full = await codexAcp.open(options({ permissions: { level: "full" } }));
  expect(await touch(full, "Run", join(library, "b"))).toEqual({ asked: [], written: true });
});

test("calls a server over HTTP, and reports a broken server, an outage and a limit", async () => {
  const replies: Reply[] = [callTool("mcp__vault__open", {})];
  const { options, requests, warnings, transcript } = await startBench(
    setUpCodexAcp,
    () => replies.shift() ?? say("ok"),
  );
  const mcp = {
    vault: { url: await startVault(), headers: { Authorization: `Bearer ${TOKEN}` } },
    broken: { command: "false", env: { KEY: TOKEN } },
  };
  const session = await codexAcp.open(options({ mcp }));

  const first = await run(session, "Open it");
  expect([first.asked, first.compacted]).toEqual([[], undefined]);
  expect(requests.at(-1)?.toolResults[0]).toContain("The vault is open");
  await expect
    .poll(() => warnings)
    .toContainEqual(expect.stringMatching(/broken.*failed to start/));

  replies.push(httpError(500));
  const reason = expect.stringContaining("high demand");
  expect(await run(session, "Go on")).toMatchObject({
    ending: { kind: "failed", retryable: true, reason },
    text: "",
  });

  const reset = Math.floor(Date.now() / 1000) + 7200;
  const headers = {
    "x-codex-primary-used-percent": "100",
    "x-codex-primary-window-minutes": "300",
    "x-codex-primary-reset-at": String(reset),
  };
  replies.push(
    httpError(429, { headers, error: { type: "usage_limit_reached", resets_at: reset } }),
  );
  const { ending } = await run(session, "Go on");
  expect(ending).toMatchObject({ retryable: true, limited: true, retryAt: reset * 1000 });
  expect(readFileSync(transcript, "utf8")).not.toContain(TOKEN);
});

test("says when it has compacted the conversation by itself", async () => {
  const replies = [shell("true")];
  const { options } = await startBench(
    (script, home) => setUpCodexAcp(script, home, "model_auto_compact_token_limit = 50"),
    () => replies.shift() ?? say("ok"),
  );
  const turn = await run(await codexAcp.open(options()), "Work");
  expect(turn).toMatchObject({ ending: { kind: "completed" }, compacted: true });
});

test("a question asked in passing gets its answer, and is never said to be cancelled", async () => {
  const answered = Promise.withResolvers<void>();
  const questions = [{ title: "Colour?", options: ["red"] }];
  const replies = [callTool("request_user_input_async", { questions }), shell("true")];
  const { options, requests } = await startBench(setUpCodexAcp, async ({ step }) => {
    if (step > 0) await answered.promise;
    return replies.shift() ?? say("ok");
  });
  const session = await codexAcp.open(options());

  for await (const event of session.turn("Paint", new AbortController().signal)) {
    if (event.kind !== "question") continue;
    await session.answer?.(event.id, { kind: "answers", answers: ["teal"] });
    answered.resolve();
  }
  const said = requests.at(-1)?.conversation.filter(({ kind }) => kind === "prompt");
  expect(said?.map(({ text }) => text)).toEqual(["Paint", "You asked: Colour?\nThe answer: teal"]);
});
