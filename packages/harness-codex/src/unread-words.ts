import { asArray, asObject } from "@awf/harness";
import type { Call } from "./connection.ts";

/** Items that only the model's own output begins. */
const MODEL_OUTPUT: readonly unknown[] = ["agentMessage", "reasoning"];

/**
 * The words put into a turn that the model has yet to read. That codex took a word, or even wrote
 * it into the thread, proves nothing: the turn may be about to end. The model's next output does.
 */
export class UnreadWords {
  #unread: { readonly word: string; inThread: boolean }[] = [];

  get words(): string[] {
    return this.#unread.map(({ word }) => word);
  }

  add(word: string): void {
    this.#unread.push({ word, inThread: false });
  }

  takeAll(): string[] {
    return this.#unread.splice(0).map(({ word }) => word);
  }

  hear({ method, params }: Call): void {
    const item = method === "item/started" ? asObject(params.item) : undefined;
    if (item?.type === "userMessage") {
      const text = asObject(asArray(item.content)[0])?.text;
      const entry = this.#unread.find(({ word, inThread }) => !inThread && word === text);
      if (entry) entry.inThread = true;
    } else if (MODEL_OUTPUT.includes(item?.type) || method === "thread/tokenUsage/updated") {
      this.#unread = this.#unread.filter(({ inThread }) => !inThread);
    }
  }
}
