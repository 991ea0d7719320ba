import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Answer, TurnEvent } from "@awf/harness";
import { callTool, httpError, type Reply, say, shell, USAGE_PER_REPLY } from "@awf/scripted-model";
import { describe, expect, test, vi } from "vitest";
import { PLACEMENTS, runTurn, scratchClaude } from "./test-support/scratch-claude.ts";

const UNTIL_GO = "until rm go 2>/dev/null; do sleep 0.05; done";
const SCRIPT =
  'export const meta = { name: "w", description: "d" };\nreturn await agent("subtask")';
const STARTS: Readonly<Record<string, Reply>> = {
  subagent: callTool("Agent", { description: "Look", prompt: "subtask", run_in_background: true }),
  "slow command": callTool("Bash", { command: UNTIL_GO, timeout: 500 }),
  monitor: callTool("Monitor", { command: UNTIL_GO, description: "Watch", timeout_ms: 600_000 }),
  workflow: callTool("Workflow", { script: SCRIPT }),
  server: callTool("Bash", { command: "sleep 600", description: "Serve", run_in_background: true }),
};
const completed = { kind: "completed" };

/** Each prompt starts the work that it names. The model then rests, and finishes when it is woken. */
async function setUp(env = {}) {
  const state = { settled: false, onWaking: say("finished"), beforeWaking: async () => {} };
  const scratch = await scratchClaude(
    async ({ prompt, step, conversation }) => {
      if (conversation.some(({ kind, text }) => kind === "prompt" && text.includes("subtask"))) {
        return step ? say("done") : shell(UNTIL_GO);
      }
      const latest = conversation.slice(conversation.findLastIndex(({ kind }) => kind === "text"));
      if (
        !latest.some(({ text }) => text in STARTS) &&
        JSON.stringify(latest).includes("<status>completed")
      ) {
        await state.beforeWaking();
        state.settled = state.onWaking.kind === "say";
        return state.onWaking;
      }
      return (step === 0 && STARTS[prompt]) || say(`resting after ${prompt}`);
    },
    { CLAUDE_CODE_MAX_RETRIES: "0", ...env },
  );
  const options = { isSettled: () => state.settled };
  return { ...scratch, state, options, go: () => writeFileSync(join(scratch.cwd, "go"), "") };
}

describe.each(PLACEMENTS)("%s", (placement) => {
  test("a turn stays open for work in the background, and counts it", async () => {
    const { openAt, state, options, go, model, transcript } = await setUp();
    const permissions = {
      level: "workspace",
      write: [],
      network: false,
      allow: ["Workflow"],
    } as const;
    const session = await openAt(placement, { permissions });
    const rests = () => transcript().split(/"type":"result"|"turn_duration"/).length;
    const wakes = () => transcript().split('"role":"user","content":"<task-notification>').length;

    async function runUntilWoken(work: string) {
      state.settled = false;
      const wakesBefore = wakes();
      // A scripted model can finish before claude has written the wake to its session file.
      if (placement === "in a pane")
        state.beforeWaking = () => vi.waitUntil(() => wakes() > wakesBefore, { timeout: 60_000 });
      const [before, restsBefore] = [model.requests.length, rests()];
      const turn = runTurn(session, work, undefined, undefined, options);
      await expect.poll(rests).toBeGreaterThan(restsBefore);
      go();
      const outcome = await turn;
      if (state.settled) await expect.poll(rests).toBeGreaterThan(restsBefore + 1);
      return { ...outcome, replies: model.requests.length - before };
    }

    for (const work of ["subagent", "slow command", "monitor", "workflow"]) {
      const { events, ending, usage, replies } = await runUntilWoken(work);
      expect([work, events.at(-1), ending]).toEqual([
        work,
        { kind: "text", text: "finished" },
        completed,
      ]);
      expect(usage.outputTokens, work).toBe(replies * USAGE_PER_REPLY.outputTokens);
    }
    state.onWaking = httpError(529);
    expect((await runUntilWoken("monitor")).ending).toMatchObject({
      kind: "failed",
      retryable: true,
    });
  });

  test("a command that never ends holds a turn only for a while, and not once it is settled", async () => {
    const { openAt, state, options, seen, model } = await setUp({
      AWF_BACKGROUND_WAIT: "3600ms",
    });
    const session = await openAt(placement);
    let signsAtRest = 0;
    const noteSigns = ({ kind }: TurnEvent) => {
      if (kind === "text") signsAtRest = seen.signsOfLife;
    };
    expect((await runTurn(session, "server", undefined, noteSigns, options)).ending).toEqual(
      completed,
    );
    expect(seen.signsOfLife).toBeGreaterThan(signsAtRest + 2);
    expect(seen.warnings).toEqual([expect.stringContaining('background command "Serve"')]);

    let checks = 0;
    await runTurn(session, "a nudge", undefined, undefined, { isSettled: () => ++checks < 0 });
    expect(checks, "a later turn waits for the same command").toBe(1);

    // Only the subagent, which has no limit, can hold this turn for good.
    const before = model.requests.length;
    const turn = runTurn(session, "subagent", undefined, undefined, options);
    await expect.poll(() => model.requests.length).toBe(before + 3);
    expect(await session.steer?.("a word")).toBe(true);
    await expect.poll(() => JSON.stringify(model.requests.at(-1)?.body)).toContain("a word");
    state.settled = true;
    expect((await turn).ending).toEqual(completed);

    await session.release();
    const resumed = await openAt(placement, { resume: session.ref });
    expect((await runTurn(resumed, "the answer")).events).toEqual([
      { kind: "text", text: "resting after the answer" },
    ]);
    expect(JSON.stringify(model.requests.at(-1)?.body)).toMatch(
      /didn't finish before the previous session/,
    );
  });

  test("a subagent's requests keep the turn open, though each makes the agent look settled", async () => {
    const { openAt, root } = await scratchClaude(async ({ prompt, step, conversation }) => {
      if (conversation.some(({ kind, text }) => kind === "prompt" && text.includes("subtask"))) {
        await until(() => checks > 0 && !asking);
        const file_path = join(root, ["refused", "allowed"][step] ?? "");
        return step < 2 ? callTool("Write", { file_path, content: "x" }) : say("done");
      }
      finished = JSON.stringify(conversation).includes("<status>completed");
      if (finished) return say("finished");
      return (step === 0 && STARTS[prompt]) || say("resting");
    });
    let [asking, finished, ended, checks] = [false, false, false, 0];
    const isSettled = () => ++checks > 0 && (asking || finished);
    const until = (holds: () => boolean) => vi.waitUntil(holds, { timeout: 60_000 });
    const session = await openAt(placement);
    const answers: Answer[] = [{ kind: "decline", message: "No." }, { kind: "allow" }];
    const accepted: Promise<boolean | undefined>[] = [];

    function nextCheck() {
      const before = checks;
      return until(() => checks > before || ended);
    }
    /** As awf does, it counts the request as open until some time after the answer. */
    async function answerSlowly(id: string, answer: Answer) {
      asking = true;
      await nextCheck();
      const taken = await session.answer?.(id, answer);
      await nextCheck();
      asking = false;
      return taken;
    }
    const onEvent = (event: TurnEvent) => {
      ended = event.kind === "ending";
      if (event.kind === "permission")
        accepted.push(answerSlowly(event.id, answers[accepted.length]));
    };
    const { events, ending } = await runTurn(session, "subagent", undefined, onEvent, {
      isSettled,
    });

    expect(await Promise.all(accepted)).toEqual([true, true]);
    expect([events.at(-1), ending]).toEqual([{ kind: "text", text: "finished" }, completed]);
    expect(["refused", "allowed"].map((name) => existsSync(join(root, name)))).toEqual([
      false,
      true,
    ]);
  });

  test("an interrupt ends the wait", async () => {
    const { openAt, options, transcript } = await setUp();
    const stop = new AbortController();
    const turn = runTurn(await openAt(placement), "server", stop.signal, undefined, options);
    await expect.poll(transcript).toMatch(/"type":"result"|"turn_duration"/);
    stop.abort();
    expect((await turn).ending).toEqual({ kind: "interrupted" });
  });
});
