import { AWF, type Entry } from "@awf/core";

export type HumanReply = { readonly answer: string } | { readonly nobody: string };

/** What the record says of the code's own calls. Feed it the entries in order. */
export class Journal {
  readonly #replies = new Map<string, HumanReply>();

  add(entry: Entry): void {
    if (entry.type === "message" && entry.to === AWF && entry.answers !== undefined) {
      this.#replies.set(entry.answers, { answer: entry.text });
    } else if (entry.type === "question-expired" && entry.from === AWF) {
      this.#replies.set(entry.id, { nobody: `It closed: ${entry.detail}` });
    }
  }

  /** How one of the workflow's own questions to a participant ended, once it has. */
  replyTo(question: string): HumanReply | undefined {
    return this.#replies.get(question);
  }
}
