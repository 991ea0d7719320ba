import { type FSWatcher, watch } from "node:fs";
import { PULSE_MS } from "../protocol.ts";

/**
 * Reports when a folder may have changed. The file watcher is always on: between turns it costs
 * nothing, and nothing else would notice a call. Polling runs only on demand, or when watching
 * fails. Neither keeps the process alive.
 */
export class FolderWatcher {
  readonly #path: string;
  readonly #onChange: () => void;
  readonly #onPoll: () => void;
  #watcher: FSWatcher | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(path: string, onChange: () => void, onPoll: () => void) {
    this.#path = path;
    this.#onChange = onChange;
    this.#onPoll = onPoll;
    this.rewatch();
  }

  rewatch(): void {
    this.#unwatch();
    const fallBack = () => {
      this.#unwatch();
      this.poll(true);
    };
    try {
      this.#watcher = watch(this.#path, { persistent: false }, this.#onChange);
      this.#watcher.on("error", fallBack);
    } catch {
      // The system's watches are used up, or this file system has none.
      fallBack();
    }
  }

  poll(wanted: boolean): void {
    if (wanted || !this.#watcher) this.#timer ??= setInterval(this.#onPoll, PULSE_MS).unref();
    else this.#stopPolling();
  }

  stop(): void {
    this.#unwatch();
    this.#stopPolling();
  }

  #unwatch(): void {
    this.#watcher?.close();
    this.#watcher = undefined;
  }

  #stopPolling(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
