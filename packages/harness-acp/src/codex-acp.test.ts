import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Answer, Session } from "@awf/harness";
import { callTool, httpError, type Reply, say, shell } from "@awf/scripted-model";
import { beforeEach, expect, test, vi } from "vitest";
import { codexAcp } from "./test-support/agents.ts";
import { run, startBench, WORKSPACE } from "./test-support/bench.ts";
import { setUpCodexAcp, trustHooks, WHY_CODEX_ACP_CANNOT_RUN } from "./test-support/codex-acp.ts";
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
    expect(event).not.toHaveProperty("toUser");
    if (event.kind !== "question") continue;
    await session.answer?.(event.id, { kind: "answers", answers: ["teal"] });
    answered.resolve();
  }
  const said = requests.at(-1)?.conversation.filter(({ kind }) => kind === "prompt");
  expect(said?.map(({ text }) => text)).toEqual(["Paint", "You asked: Colour?\nThe answer: teal"]);
});

test("a prompt that the user's hook refuses is blocked, and an empty reply is not", async () => {
  const command = 'case $(cat) in *ticketless*) echo "Name a ticket." >&2; exit 2;; esac';
  const config = `hooks.UserPromptSubmit = [{ hooks = [{ type = "command", command = '${command}' }] }]`;
  const { options, requests } = await startBench(
    (script, home) => setUpCodexAcp(script, home, config),
    () => say(""),
  );
  await trustHooks(options());
  const session = await codexAcp.open(options());

  const blocked = { kind: "blocked", reason: expect.stringMatching(/hook .*: Name a ticket\.$/) };
  expect((await run(session, "A ticketless task")).ending).toEqual(blocked);
  expect(await run(session, "Task 7")).toMatchObject({ ending: { kind: "completed" }, text: "" });
  expect((await run(session, "Another ticketless task")).ending).toEqual(blocked);
  expect(requests.map(({ prompt }) => prompt)).toEqual(["Task 7"]);
});

test("a message for the user is marked, and does not wait for the model's next words", async () => {
  const seen = Promise.withResolvers<void>();
  const { options } = await startBench(setUpCodexAcp, ({ step }) =>
    step === 0
      ? callTool("send_message_to_user_async", { message: "Which shed?" })
      : seen.promise.then(() => say("ok")),
  );
  const session = await codexAcp.open(options());

  const texts = [];
  for await (const event of session.turn("Paint", new AbortController().signal)) {
    if (event.kind === "text") texts.push(event);
    seen.resolve();
  }
  expect(texts).toEqual([
    { kind: "text", text: "Which shed?", toUser: true },
    { kind: "text", text: "ok" },
  ]);
});

test("a turn waits for a command, and the model is woken once for an exit that it has not read", async () => {
  const commandFor = (name: string) => `until [ -e ${name} ]; do sleep 0.1; done`;
  const exits = () => readFileSync(transcript, "utf8").split("terminal_exit").length;
  const letExit = (name: string) => writeFileSync(join(options().cwd, name), "");
  const { options, requests, transcript, warnings } = await startBench(
    setUpCodexAcp,
    async ({ prompt, step }) => {
      if (prompt.includes(" ")) return say("Done");
      const start = { cmd: commandFor(prompt), yield_time_ms: 250 };
      const escalated = { sandbox_permissions: "require_escalated", justification: "Why not" };
      if (step === 0)
        return callTool("exec_command", prompt === "allowed" ? { ...start, ...escalated } : start);
      if (step === 1 && ["last", "midway"].includes(prompt)) {
        const before = exits();
        letExit(prompt);
        await vi.waitUntil(() => exits() > before, 60_000);
      }
      return step === 1 && prompt === "midway" ? shell("true") : say("Waiting");
    },
  );
  let onWait = () => {};
  let settled = false;
  const session = await codexAcp.open(options({ onSignOfLife: () => onWait() }));
  /** Runs a turn, and calls `act` whenever the turn is being kept open. */
  async function turn(prompt: string, act: () => unknown = () => {}, on = session) {
    const [before, stop] = [requests.length, new AbortController()];
    settled = false;
    onWait = () => void (act() === "interrupt" && stop.abort());
    let ending: string | undefined;
    for await (const event of on.turn(prompt, stop.signal, { isSettled: () => settled })) {
      if (event.kind === "permission") await on.answer?.(event.id, { kind: "allow" });
      if (event.kind === "ending") ending = event.ending.kind;
    }
    const prompts = requests.slice(before).map((request) => request.prompt);
    return [ending, ...prompts.filter((each) => each !== prompt)];
  }
  const woken = (name: string) => ["completed", expect.stringContaining(commandFor(name))];

  expect(await turn("later", () => letExit("later"))).toEqual(woken("later"));
  expect(await turn("allowed", () => letExit("allowed"))).toEqual(woken("allowed"));
  expect(await turn("last")).toEqual(woken("last"));
  expect(await turn("midway")).toEqual(["completed"]);

  expect(await turn("server", () => (settled = true))).toEqual(["completed"]);
  expect(settled).toBe(true);
  expect(await turn("Go on", () => "interrupt")).toEqual(["interrupted"]);
  expect(await turn("Go on", () => session.release())).toEqual(["failed"]);
  expect(warnings).toEqual([]);

  const env = { ...options().env, AWF_BACKGROUND_WAIT: "300ms" };
  const impatient = await codexAcp.open(options({ env }));
  expect(await turn("server", undefined, impatient)).toEqual(["completed"]);
  expect(warnings).toEqual([expect.stringContaining("stopped waiting for a command")]);
});
