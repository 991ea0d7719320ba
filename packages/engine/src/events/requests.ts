import type { Clock } from "@awf/core";
import { isInItem, ownPostOf } from "@awf/core/internal";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Replay } from "../replay/replay.ts";
import type { Scope } from "../scopes/scope.ts";

/**
 * A request stays open this long after its wait ends, in case another wait follows, as after a
 * reminder.
 */
const GAP_MS = 5000;

interface RequestsDeps {
  /** Not the `WatchedClock`, because these timers must not wake a parked run. */
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly replay: Pick<Replay, "caughtUp" | "isHeld" | "isPreview">;
  readonly runScope: Scope;
}

interface Wait {
  readonly participants: readonly string[];
  /** The path of the branch that waits. */
  readonly branch: string;
  readonly until: number | undefined;
}

/**
 * Keeps the record's open requests in line with the replies that the code waits for. If several
 * items each post to the same participant and wait, their requests open one at a time. Each reply
 * then goes to the item whose post it answers.
 */
export class Requests {
  readonly #deps: RequestsDeps;
  readonly #waits = new Set<Wait>();
  /**
   * For each participant whose wait has just ended, cancels the timer that withdraws its request.
   */
  readonly #gaps = new Map<string, () => void>();
  #isClosed = false;

  constructor(deps: RequestsDeps) {
    this.#deps = deps;
    const inherited = [...deps.writer.state.requests.keys()];
    // An earlier attempt's request stays open until the code has had time to reach that wait again.
    if (inherited.length > 0) void deps.replay.caughtUp.then(() => this.#update(inherited));
  }

  /** Each participant of `wait` has an open request for as long as `waiting` lasts. */
  async during<Value>(wait: Wait, waiting: Promise<Value>): Promise<Value> {
    const { participants } = wait;
    this.#waits.add(wait);
    this.#update(participants);
    try {
      return await waiting;
    } finally {
      this.#waits.delete(wait);
      this.#update(participants);
    }
  }

  /**
   * Withdraws unused requests at once. Call when the attempt is idle, so that no wait can follow.
   * Returns whether it wrote anything.
   */
  settle(): boolean {
    const { requests } = this.#deps.writer.state;
    const participants = new Set([...requests.keys(), ...this.#gaps.keys()]);
    return [...participants].filter((key) => this.#moveOn(key)).length > 0;
  }

  close(): void {
    this.#isClosed = true;
    for (const cancel of this.#gaps.values()) cancel();
  }

  /** An attempt that is ending or held leaves the requests to `core`, or to a later attempt. */
  get #mayWrite(): boolean {
    const { replay, runScope, writer } = this.#deps;
    const isOver = this.#isClosed || runScope.end || writer.state.ending;
    return !isOver && !replay.isHeld && !replay.isPreview;
  }

  #update(participants: readonly string[]): void {
    const { clock, writer } = this.#deps;
    for (const participant of this.#mayWrite ? participants : []) {
      this.#endGap(participant);
      if (this.#ask(participant, writer.state.requests.get(participant)?.item)) continue;
      const moveOn = (): void => void this.#moveOn(participant);
      this.#gaps.set(participant, clock.at(clock.now() + GAP_MS, moveOn));
    }
  }

  /**
   * Withdraws a request that nothing waits for, and opens the next item's. Returns whether it wrote
   * anything.
   */
  #moveOn(participant: string): boolean {
    const { writer } = this.#deps;
    this.#endGap(participant);
    const open = writer.state.requests.get(participant);
    if (!this.#mayWrite || (open && this.#waitsFor(participant, open.item).length > 0))
      return false;
    if (open) writer.submitInBackground({ type: "withdraw-request", participant });
    return this.#ask(participant) || open !== undefined;
  }

  /**
   * Opens the request of the oldest wait, in the item `within` if that is given. Returns false if
   * nothing waits.
   */
  #ask(participant: string, within?: string): boolean {
    const { writer } = this.#deps;
    const [oldest] = this.#waitsFor(participant, within);
    if (!oldest) return false;
    const item = ownPostOf(writer.state, participant, oldest.branch)?.item;
    const last = Math.max(
      ...this.#waitsFor(participant, item).map(({ until = Infinity }) => until),
    );
    const until = last === Infinity ? undefined : last;
    writer.submitInBackground({ type: "request", participant, item, until });
    return true;
  }

  #endGap(participant: string): void {
    this.#gaps.get(participant)?.();
    this.#gaps.delete(participant);
  }

  #waitsFor(participant: string, item: string | undefined): Wait[] {
    return [...this.#waits].filter(
      ({ participants, branch }) => participants.includes(participant) && isInItem(branch, item),
    );
  }
}
