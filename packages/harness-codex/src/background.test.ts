import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { callTool, type Reply, say, shell } from "@awf/scripted-model";
import { describe, expect, test, vi } from "vitest";
import { isSubAgent, PLACEMENTS, realCodex, runTurn } from "./test-support/real-codex.ts";

const leaveRunning = (cmd: string) => callTool("exec_command", { cmd, yield_time_ms: 250 });
const OUTSIDE = callTool("exec_command", {
  cmd: "touch ../outside",
  sandbox_permissions: "require_escalated",
  justification: "It is outside.",
});

/** The replies that start a sub-agent. gpt-5.5 has an older set of tools, which it must look for. */
const SPAWNS: [string, Reply[]][] = [
  ["gpt-6.3-astra", [callTool("spawn_agent", { task_name: "helper", message: "Look" })]],
  [
    "gpt-5.5",
    [
      callTool("tool_search", { query: "spawn_agent" }),
      callTool("spawn_agent", { message: "Look" }),
    ],
  ],
];

describe.each(PLACEMENTS)("%s", (placement) => {
  test.each(SPAWNS)("%s is woken for a sub-agent, and for a command", async (name, spawn) => {
    let signs = 0;
    let [settled, asking] = [false, false];
    const own = [...spawn, say("Waiting for my helper")];
    const helper = [OUTSIDE, say("helper-found-it")];
    /** Resolves once the turn is being kept open. */
    async function waitedFor(): Promise<void> {
      await vi.waitUntil(() => own.length === 0, 60_000);
      const before = signs;
      await vi.waitUntil(() => signs > before + 6, 60_000);
    }
    const { open, model, cwd, root } = await realCodex(
      async (request) => {
        if (isSubAgent(request)) {
          if (helper.length === 2) await waitedFor();
          return helper.shift() ?? say("Again?");
        }
        if (request.prompt.includes("sub-agent has finished") && request.step === 0) {
          if (!JSON.stringify(request.body).includes("helper-found-it")) {
            own.push(callTool("wait_agent", {}));
          }
          own.push(leaveRunning("until [ -e go ]; do sleep 0.1; done"), say("Waiting for it"));
          void waitedFor().then(() => writeFileSync(join(cwd, "go"), ""));
        }
        if (request.prompt === "hello") return say("Hello");
        settled = request.prompt.includes("has exited");
        return own.shift() ?? say("Done");
      },
      { placement },
    );
    // A thread that begins in a pane has the older tools, whatever its model.
    const earlier = await open({ model: name }, "headless");
    await runTurn(earlier, "hello");
    await earlier.release();
    const session = await open({
      model: name,
      resume: earlier.ref,
      onSignOfLife: () => void signs++,
    });
    const { progress, ending } = await runTurn(
      session,
      "go",
      undefined,
      async (event) => {
        if (event.kind !== "permission") return;
        // As in a run, where an open question counts as settled.
        asking = true;
        await waitedFor();
        asking = false;
        expect(await session.answer?.(event.id, { kind: "allow" })).toBe(true);
      },
      { isSettled: () => settled || asking },
    );

    expect(ending).toEqual({ kind: "completed" });
    expect(progress.flatMap((event) => (event.kind === "text" ? event.text : []))).toEqual([
      "Waiting for my helper",
      "Waiting for it",
      "Done",
    ]);
    expect(JSON.stringify(model.requests.at(-1)?.body).includes("helper-found-it")).toBe(true);
    expect(existsSync(join(root, "outside")), "the sub-agent was allowed").toBe(true);
    expect(model.requests.at(-1)?.prompt).toMatch(/^The command in session \d+ has exited/);
  });

  test("the model is woken once for an exit that it has not read, and for no other", async () => {
    /** Lets the command of this name exit, and resolves once codex has said that it has. */
    async function finish(name: string): Promise<void> {
      writeFileSync(join(cwd, name), "");
      const isItsEnd = (line: string) =>
        /item.completed/.test(line) && line.includes(`-e ${name} `);
      await vi.waitUntil(() => exposed.some(isItsEnd), 60_000);
    }
    const { open, model, cwd, exposed } = await realCodex(
      async ({ prompt, step }) => {
        if (prompt.includes("has exited") || prompt === "next") return say("Done");
        const cmd = `until [ -e ${prompt} ]; do sleep 0.1; done`;
        const escalated = { sandbox_permissions: "require_escalated", justification: "Why not" };
        if (step === 0 && prompt === "allowed")
          return callTool("exec_command", { cmd, yield_time_ms: 250, ...escalated });
        if (step === 0) return leaveRunning(cmd);
        if (step === 1 && prompt !== "between") await finish(prompt);
        return step === 1 && prompt === "midway" ? shell("touch ../refused") : say("Waiting");
      },
      { placement },
    );
    const session = await open({
      permissions: { level: "workspace", write: [], network: false, allow: ["shell"] },
    });
    async function wakesIn(prompt: string, isSettled = () => false) {
      const before = model.requests.length;
      const { ending } = await runTurn(session, prompt, undefined, undefined, { isSettled });
      expect(ending).toEqual({ kind: "completed" });
      const prompts = model.requests.slice(before).map((request) => request.prompt);
      return prompts.filter((each) => each !== prompt);
    }
    const once = [expect.stringMatching(/^The command in session \d+ has exited\. Go on/)];

    expect(await wakesIn("last"), "during the last reply").toEqual(once);
    expect(await wakesIn("allowed"), "the same, after a permission").toEqual(once);
    expect(await wakesIn("midway"), "before the last request").toEqual([]);
    expect(JSON.stringify(model.requests.at(-1)?.body.input)).toMatch(/exited[^"]*( \d+){3}</);
    await wakesIn("between", () => true);
    await finish("between");
    expect(await wakesIn("next"), "between turns").toEqual([]);
  });

  test("a wait for a command that never ends takes words, and has three ways out", async () => {
    const { open, model, env, warnings } = await realCodex(
      ({ prompt, step }) =>
        prompt === "serve" && !step ? leaveRunning("sleep 9999") : say(prompt),
      { placement },
    );
    let onWait = () => {};
    const session = await open({ onSignOfLife: () => onWait() });

    /** Runs a turn, and calls `act` when it has been kept open for a while after the model's reply. */
    async function waitThen(prompt: string, act: () => unknown, signal?: AbortSignal) {
      const afterReply = ({ kind }: { kind: string }) => {
        let signs = 0;
        if (kind === "text") onWait = () => void (++signs === 6 && act());
      };
      const turn = await runTurn(session, prompt, signal, afterReply, { isSettled: () => settled });
      onWait = () => {};
      return turn.ending.kind;
    }

    let settled = false;
    const steerThenSettle = () => {
      if (model.requests.at(-1)?.prompt === "serve") void session.steer?.("a word");
      else settled = true;
    };
    expect(await waitThen("serve", steerThenSettle)).toBe("completed");
    expect([settled, model.requests.at(-1)?.prompt]).toEqual([true, "a word"]);

    settled = false;
    const abort = new AbortController();
    expect(await waitThen("next", () => abort.abort(), abort.signal)).toBe("interrupted");
    expect(warnings).toEqual([]);

    await session.release();
    const impatient = await open({ env: { ...env, AWF_BACKGROUND_WAIT: "600ms" } });
    const turn = await runTurn(impatient, "serve", undefined, undefined, {
      isSettled: () => false,
    });
    expect(turn.ending).toEqual({ kind: "completed" });
    expect(warnings).toEqual([expect.stringContaining("stopped waiting for a command")]);
  });
});
