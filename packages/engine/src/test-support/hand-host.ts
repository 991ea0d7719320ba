import { NO_USAGE } from "@awf/core";
import { defineWorkflow } from "@awf/workflow";
import { expect, onTestFinished } from "vitest";
import { MemoryStore } from "../../../testing/src/memory-store.ts";
import { startAttempt, systemClock } from "../index.ts";

/**
 * Starts `run`, and lets the test be each agent by hand: read its prompt, make `wfa` calls, and end
 * its turn. The runtime "forgetful" cannot resume a session.
 */
export async function byHand(run, { maxAgents } = {}) {
  const turns = new Map();
  const host = {
    maxAgents,
    close: async () => {},
    async open({ key, runtime, serve }) {
      async function* turn({ id, prompt, signal }) {
        const ending = await new Promise((end) => {
          signal.addEventListener("abort", () => end({ kind: "interrupted" }));
          turns.set(
            key,
            handOf(
              prompt,
              (call) => serve({ turn: id, call }),
              () => end({ kind: "completed" }),
            ),
          );
        });
        yield { kind: "ending", ending, usage: NO_USAGE };
      }
      return {
        runtime: { harness: runtime, resumes: runtime !== "forgetful" },
        session: async () => ({ ref: { id: key, cwd: "/" }, command: "/bin/wfa", turn }),
        traits: { asksPermission: runtime !== "forgetful" },
        release: async () => {},
        rest: async () => {},
        close: async () => {},
      };
    },
  };
  const attempt = await startAttempt({
    workflow: defineWorkflow({ meta: { name: "flow" }, run }),
    id: "test",
    launch: { file: "", cwd: "/", args: {} },
    store: new MemoryStore(),
    clock: systemClock,
    host,
  });
  onTestFinished(() => attempt.cancel("the test is over"));

  return {
    attempt,
    /** The agent's next turn, once it has started. */
    async turn(key) {
      await expect.poll(() => turns.has(key), { interval: 1 }).toBe(true);
      const turn = turns.get(key);
      turns.delete(key);
      return turn;
    },
  };
}

function handOf(prompt, call, end) {
  const message =
    (command, awaitReply) =>
    (peer, text = "Hello.", more = {}) =>
      call({ command, peer, text, awaitReply, options: [], ...more });
  const input = (value) => (Array.isArray(value) ? { fields: value } : { fields: [], text: value });
  return {
    prompt,
    end,
    call,
    send: message("send", false),
    ask: message("send", true),
    reply: message("reply", false),
    askBack: message("reply", true),
    result: (value = "Done.") => call({ command: "result", ...input(value) }),
    tool: (name, value) => call({ command: "tool", name, ...input(value) }),
    peers: (json = false) => call({ command: "peers", json }),
  };
}
