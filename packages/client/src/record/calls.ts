import { refusal } from "../refusal-error.ts";
import { KeptStore } from "./kept-store.ts";
import { RecordHandle, type RecordOptions } from "./record.ts";

/** `signal` aborts when the caller's does, or when the client closes. */
type Work<Result> = (record: RecordHandle, signal: AbortSignal) => Result;

interface Call {
  readonly record: RecordHandle;
  readonly signal: AbortSignal;
  abort(): void;
  /** May be called twice. */
  end(): Promise<void>;
}

/** A client's calls that are under way. They share its store, and `close` waits for them. */
export class Calls {
  readonly #options: RecordOptions;
  readonly #kept = new KeptStore();
  readonly #open = new Set<Call>();
  /**
   * What `close` waits for. A stream counts only while it reads, since its consumer may call
   * `close`.
   */
  readonly #working = new Set<Promise<unknown>>();
  #closing: Promise<void> | undefined;

  constructor(options: RecordOptions) {
    this.#options = options;
  }

  async run<Result>(work: Work<Promise<Result>>, signal?: AbortSignal): Promise<Result> {
    const call = this.#begin(signal);
    try {
      return await this.#track(work(call.record, call.signal));
    } finally {
      await call.end();
    }
  }

  async *stream<Item>(work: Work<AsyncIterable<Item>>, signal?: AbortSignal): AsyncIterable<Item> {
    const call = this.#begin(signal);
    const items = work(call.record, call.signal)[Symbol.asyncIterator]();
    try {
      while (!this.#closing) {
        const { done, value } = await this.#track(items.next());
        if (done) return;
        yield value;
      }
    } finally {
      await items.return?.();
      await call.end();
    }
  }

  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  async #close(): Promise<void> {
    for (const call of this.#open) call.abort();
    await Promise.allSettled(this.#working);
    await Promise.all([...this.#open].map((call) => call.end()));
    await this.#kept.close();
  }

  #begin(given: AbortSignal | undefined): Call {
    if (this.#closing) throw closed();
    const record = new RecordHandle(this.#options, this.#kept);
    // Not `AbortSignal.any`, which on Node 20 leaks with every call that shares a lasting signal.
    const own = new AbortController();
    const follow = () => own.abort(given?.reason);
    if (given?.aborted) follow();
    given?.addEventListener("abort", follow);
    const call: Call = {
      record,
      signal: own.signal,
      abort: () => own.abort(closed()),
      end: async () => {
        given?.removeEventListener("abort", follow);
        await record.close();
        this.#open.delete(call);
      },
    };
    this.#open.add(call);
    return call;
  }

  #track<Result>(work: Promise<Result>): Promise<Result> {
    this.#working.add(work);
    return work.finally(() => this.#working.delete(work));
  }
}

function closed(): Error {
  return refusal("usage", "This client is closed. Make another with `createClient`.");
}
