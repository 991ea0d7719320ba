import { asArray, asObject } from "@awf/harness";
import type { Call } from "./connection.ts";

/** The items that only the model's own output starts. */
const MODEL_OUTPUT: readonly unknown[] = ["agentMessage", "reasoning"];

/**
 * The steering messages that the model has not read yet. codex may accept a message, and even write
 * it into the thread, just as the turn ends. Only the model's next output proves that it was read.
 */
export class UnreadSteering {
  #unread: { readonly message: string; inThread: boolean }[] = [];

  get messages(): string[] {
    return this.#unread.map(({ message }) => message);
  }

  add(message: string): void {
    this.#unread.push({ message, inThread: false });
  }

  takeAll(): string[] {
    return this.#unread.splice(0).map(({ message }) => message);
  }

  handle({ method, params }: Call): void {
    const item = method === "item/started" ? asObject(params.item) : undefined;
    if (item?.type === "userMessage") {
      const text = asObject(asArray(item.content)[0])?.text;
      const entry = this.#unread.find(({ message, inThread }) => !inThread && message === text);
      if (entry) entry.inThread = true;
    } else if (MODEL_OUTPUT.includes(item?.type) || method === "thread/tokenUsage/updated") {
      this.#unread = this.#unread.filter(({ inThread }) => !inThread);
    }
  }
}
