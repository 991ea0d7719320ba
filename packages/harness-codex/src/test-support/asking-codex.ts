import type { Answer, Permissions, TurnEvent } from "@awf/harness";
import { type Reply, say } from "@awf/scripted-model";
import { assert, expect } from "vitest";
import { realCodex, runTurn } from "./real-codex.ts";

/** A session in which `attempt` has the model make one call, and gives all that it then reads. */
export async function askingCodex(model?: string, config = "", permissions?: Permissions) {
  let call: Reply | undefined;
  const scratch = await realCodex(
    async () => {
      const reply = call;
      call = undefined;
      if (reply) return reply;
      await answered;
      return say("Fine");
    },
    { config: () => config },
  );
  const session = await scratch.open({ model, ...(permissions && { permissions }) });
  const asked: TurnEvent[] = [];
  let answered: Promise<void>;

  async function attempt(reply: Reply, answer?: Answer) {
    call = reply;
    let done = () => {};
    answered = new Promise((resolve) => {
      done = resolve;
    });
    if (!answer) done();
    const { ending } = await runTurn(session, "try", undefined, async (event) => {
      if (!("id" in event)) return;
      asked.push(event);
      assert(answer, `codex asked: ${JSON.stringify(event)}`);
      expect(await session.answer?.(event.id, answer)).toBe(true);
      expect(await session.answer?.(event.id, answer)).toBe(false);
      done();
    });
    expect(ending).toEqual({ kind: "completed" });
    const conversation = scratch.model.requests.at(-1)?.conversation ?? [];
    const read = conversation.slice(conversation.findLastIndex((m) => m.kind === "toolCall") + 1);
    return read.map(({ text }) => text).join("\n");
  }
  return { ...scratch, attempt, asked };
}
