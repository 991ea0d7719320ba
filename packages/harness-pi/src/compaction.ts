import type { TurnEnding } from "@awf/harness";
import { Activity, COMPLETED, type Link } from "./activity.ts";
import { TRANSIENT_ERROR } from "./extension.ts";

/** pi always keeps the latest messages, and refuses when there are no others. */
const SHORT_ALREADY = /^(Nothing to compact|Already compacted)/;

export class Compaction extends Activity {
  readonly #instructions: string | undefined;
  #transient = false;

  constructor(link: Link, instructions: string | undefined) {
    super(link);
    this.#instructions = instructions;
  }

  handle({ type }: { readonly type?: unknown }): void {
    if (type === TRANSIENT_ERROR) this.#transient = true;
    // An abort that came before pi had begun did nothing.
    if (type === "compaction_start" && !this.listening) void this.link.connection.command("abort");
  }

  async steer(): Promise<boolean> {
    return false;
  }

  protected async work(): Promise<TurnEnding> {
    const fields = this.#instructions ? { customInstructions: this.#instructions } : undefined;
    const response = await this.link.connection.command("compact", fields);
    if ("data" in response) return COMPLETED;
    const isShort = "refusal" in response && SHORT_ALREADY.test(response.refusal);
    return isShort ? COMPLETED : this.failed(response, this.#transient);
  }
}
