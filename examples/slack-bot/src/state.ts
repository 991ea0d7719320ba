import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { messageOf, quit } from "./log.ts";
import type { Thread } from "./thread.ts";

interface Saved {
  readonly v: 1;
  /** When the bot first started here, in ISO 8601. */
  readonly since: string;
  cursor?: string;
  threads: Thread[];
}

/** All that the bot remembers. One file, replaced whole, so the cursor never outruns the queues. */
export interface State extends Saved {
  save(): void;
}

export function loadState(file: string): State {
  const state: State = {
    ...(existsSync(file) ? read(file) : { v: 1, since: new Date().toISOString(), threads: [] }),
    save() {
      try {
        writeFileSync(`${file}.new`, JSON.stringify(state), { mode: 0o600, flush: true });
        renameSync(`${file}.new`, file);
      } catch (error) {
        quit(`${file} cannot be written (${messageOf(error)}). Fix that, and start the bot again.`);
      }
    },
  };
  if (!existsSync(file)) state.save();
  return state;
}

function read(file: string): Saved {
  try {
    const saved = JSON.parse(readFileSync(file, "utf8"));
    if (saved?.v === 1 && Array.isArray(saved.threads)) return saved;
    throw new Error("it is not in this version's format");
  } catch (error) {
    throw new Error(
      `${file} cannot be read (${messageOf(error)}). Restore it, or delete it to give each unfinished run a new thread.`,
    );
  }
}
