import { apply } from "../apply.ts";
import type { Entry, EntryBody } from "../entries.ts";
import type { RunState } from "../state.ts";

/** The entries of one decision. Each is applied as it is added, so a rule sees its own effects. */
export class Draft {
  state: RunState;
  readonly now: number;
  readonly entries: Entry[] = [];

  constructor(state: RunState, now: number) {
    this.state = state;
    this.now = now;
  }

  add(body: EntryBody): undefined {
    const entry = { ...body, at: this.now };
    this.entries.push(entry);
    this.state = apply(this.state, entry);
  }
}
