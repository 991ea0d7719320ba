import { Readable } from "node:stream";
import type { Answer, JsonObject, TurnEnding, TurnEvent } from "@awf/harness";
import type { Connection, Response } from "./connection.ts";
import { CANCELLED, type Dialog } from "./dialogs.ts";
import { providerFailure } from "./failures.ts";
import type { TurnNotes } from "./turn-notes.ts";

const ABORT_GRACE_MS = 3000;

export const COMPLETED: TurnEnding = { kind: "completed" };
export const INTERRUPTED: TurnEnding = { kind: "interrupted" };

export interface Link {
  readonly connection: Connection;
  readonly provider: string | undefined;
  readonly notes: TurnNotes;
  kill(): void;
}

/** What a turn and a compaction share: a stream of events, open dialogs, and one ending. */
export abstract class Activity {
  protected readonly link: Link;
  readonly #events = new Readable({ objectMode: true, read() {} });
  readonly #dialogs = new Map<string, Dialog>();
  #ending: TurnEnding | undefined;
  #abortTimer: NodeJS.Timeout | undefined;

  constructor(link: Link) {
    this.link = link;
  }

  protected abstract work(): Promise<TurnEnding>;
  abstract handle(event: JsonObject): void;
  abstract steer(text: string): Promise<boolean>;

  /** Whether the model can still be told something. */
  protected get listening(): boolean {
    return !this.#ending && !this.#abortTimer;
  }

  async *run(): AsyncGenerator<TurnEvent, TurnEnding> {
    void this.work().then(
      (ending) => this.end(ending),
      ({ message }: Error) => {
        const reason = `Could not give pi its prompt: ${message}`;
        this.end({ kind: "failed", reason, retryable: false });
      },
    );
    yield* this.#events;
    return this.#ending ?? INTERRUPTED;
  }

  /** Raises a dialog's event. False when nobody can answer it any more. */
  raise(dialog: Dialog, event: TurnEvent): boolean {
    if (!this.listening) return false;
    this.#dialogs.set(dialog.id, dialog);
    this.emit(event);
    return true;
  }

  answer(id: string, answer: Answer): boolean {
    const dialog = this.#dialogs.get(id);
    if (!dialog) return false;
    this.#dialogs.delete(id);
    respond(this.link.connection, id, dialog.response(answer));
    return performance.now() < (dialog.expiresAt ?? Number.POSITIVE_INFINITY);
  }

  interrupt(): void {
    if (!this.listening) return;
    this.#abortTimer = setTimeout(() => {
      this.end(INTERRUPTED);
      this.link.kill();
    }, ABORT_GRACE_MS);
    void this.link.connection.command("abort");
    this.#cancelDialogs();
  }

  /**
   * The first ending wins. A turn that completed just as it was interrupted counts as completed.
   */
  end(ending: TurnEnding): void {
    if (this.#ending) return;
    this.#ending = this.#abortTimer && ending.kind !== "completed" ? INTERRUPTED : ending;
    clearTimeout(this.#abortTimer);
    this.#cancelDialogs();
    this.#events.push(null);
  }

  protected emit(event: TurnEvent): void {
    if (!this.#ending) this.#events.push(event);
  }

  protected failed(response: Exclude<Response, { data: unknown }>, transient = false): TurnEnding {
    if ("failure" in response) return { kind: "failed", ...response.failure };
    const failure = providerFailure(response.refusal, this.link.provider, Date.now(), transient);
    return { kind: "failed", ...failure };
  }

  #cancelDialogs(): void {
    for (const id of this.#dialogs.keys()) respond(this.link.connection, id, CANCELLED);
    this.#dialogs.clear();
  }
}

export function respond(connection: Connection, id: string, response: JsonObject): void {
  connection.send({ ...response, type: "extension_ui_response", id });
}
