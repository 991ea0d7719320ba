import { EventEmitter, on, once } from "node:events";
import { NO_USAGE } from "@awf/core";
import { MemoryStore } from "@awf/testing/internal";
import { defineWorkflow } from "@awf/workflow";
import { expect, onTestFinished } from "vitest";
import { startAttempt, systemClock } from "../index.ts";

export const WFA = "/home/user/.awf/bin/k3x9q2mz/wfa";

/**
 * Starts `run`, and lets the test be each agent by hand: read its prompt, make `wfa` calls, and end
 * its turn. The runtime "forgetful" cannot resume a session.
 */
export async function byHand(
  run,
  { maxAgents, wfa = WFA, store = new MemoryStore(), ...more } = {},
) {
  const turns = new Map();
  const host = {
    maxAgents,
    close: async () => {},
    async open({ key, runtime, serve }) {
      const ref = { id: key, cwd: "/" };
      const answers = new EventEmitter();
      async function* turn({ id, prompt, options, signal }) {
        const events = new EventEmitter();
        const stream = on(events, "event");
        const end = (ended) => events.emit("event", { kind: "ending", usage: NO_USAGE, ...ended });
        signal.addEventListener("abort", () => end({ ending: { kind: "interrupted" } }));
        turns.set(key, {
          ...handOf((call) => serve({ turn: id, call })),
          prompt,
          options,
          /** Has an MCP server ask these, and gives what the harness is told. */
          async elicit(...texts) {
            const questions = texts.map((text) => ({ text, options: [] }));
            events.emit("event", { kind: "question", id: "form", server: "db", questions });
            return (await once(answers, "answer"))[0];
          },
          raise: (event) => events.emit("event", event),
          end: () => end({ ending: { kind: "completed" } }),
          endCompacted: () => end({ ending: { kind: "completed" }, compacted: true }),
          fail: (failure) => end({ ending: { kind: "failed", reason: "503", ...failure } }),
        });
        for await (const [event] of stream) {
          yield event;
          if (event.kind === "ending") return;
        }
      }
      const answer = async (_id, given) => answers.emit("answer", given);
      return {
        runtime: { harness: runtime, resumes: runtime !== "forgetful" },
        session: async () => ({ ref, command: wfa, turn, compact, answer }),
        fork: async () => ref,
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
    store,
    clock: systemClock,
    host,
    ...more,
  });
  onTestFinished(() => attempt.cancel("the test is over"));

  return {
    attempt,
    store,
    /** The agent's next turn, once it has started. */
    async turn(key) {
      await expect.poll(() => turns.has(key), { interval: 1 }).toBe(true);
      const turn = turns.get(key);
      turns.delete(key);
      return turn;
    },
  };
}

async function* compact() {
  yield { kind: "ending", ending: { kind: "completed" }, usage: NO_USAGE };
}

function handOf(call) {
  const message =
    (command, awaitReply) =>
    (peer, text = "Hello.", more = {}) =>
      call({ command, peer, text, awaitReply, options: [], ...more });
  const input = (value) => (Array.isArray(value) ? { fields: value } : { fields: [], text: value });
  return {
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
