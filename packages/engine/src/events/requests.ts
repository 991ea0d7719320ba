import type { Clock } from "@awf/core";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Replay } from "../replay/replay.ts";
import type { Scope } from "../scopes/scope.ts";

/** Two waits follow each other if the work between them, such as a reminder, takes less than this. */
const GAP_MS = 5000;

interface RequestsDeps {
  /** Not the one whose timers say when to wake the run. */
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly replay: Pick<Replay, "caughtUp" | "isHeld" | "isPreview">;
  readonly runScope: Scope;
}

interface Wait {
  readonly participants: readonly string[];
  readonly until: number | undefined;
}

/** Keeps the record's open requests in line with the replies that the code waits for. */
export class Requests {
  readonly #deps: RequestsDeps;
  readonly #waits = new Set<Wait>();
  /** By participant: cancels the timer that withdraws its request. */
  readonly #gaps = new Map<string, () => void>();
  #isClosed = false;

  constructor(deps: RequestsDeps) {
    this.#deps = deps;
    const inherited = [...deps.writer.state.requests.keys()];
    // An earlier attempt's request stands until this one's code has had the time to reach its wait.
    if (inherited.length > 0) void deps.replay.caughtUp.then(() => this.#update(inherited));
  }

  /** Each of `participants` has an open request for as long as `waiting` lasts. */
  async during<Value>(
    participants: readonly string[],
    until: number | undefined,
    waiting: Promise<Value>,
  ): Promise<Value> {
    const wait = { participants, until };
    this.#waits.add(wait);
    this.#update(participants);
    try {
      return await waiting;
    } finally {
      this.#waits.delete(wait);
      this.#update(participants);
    }
  }

  /** For an idle attempt, in which no wait can follow. Says whether it withdrew any. */
  withdrawUnawaited(): boolean {
    const { requests } = this.#deps.writer.state;
    const left = [...requests.keys()].filter((key) => this.#waitsFor(key).length === 0);
    return left.filter((key) => this.#withdraw(key)).length > 0;
  }

  close(): void {
    this.#isClosed = true;
    for (const cancel of this.#gaps.values()) cancel();
  }

  /** An attempt that is ending or held leaves the requests to the rules, or to a later attempt. */
  get #mayWrite(): boolean {
    const { replay, runScope, writer } = this.#deps;
    const isOver = this.#isClosed || runScope.end || writer.state.ending;
    return !isOver && !replay.isHeld && !replay.isPreview;
  }

  #update(participants: readonly string[]): void {
    const { clock, writer } = this.#deps;
    for (const participant of this.#mayWrite ? participants : []) {
      this.#gaps.get(participant)?.();
      this.#gaps.delete(participant);
      const waits = this.#waitsFor(participant);
      if (waits.length > 0) {
        const last = Math.max(...waits.map(({ until = Infinity }) => until));
        const until = last === Infinity ? undefined : last;
        writer.submitInBackground({ type: "request", participant, until });
      } else {
        const withdraw = (): void => void this.#withdraw(participant);
        this.#gaps.set(participant, clock.at(clock.now() + GAP_MS, withdraw));
      }
    }
  }

  #withdraw(participant: string): boolean {
    const { writer } = this.#deps;
    if (!this.#mayWrite || !writer.state.requests.has(participant)) return false;
    writer.submitInBackground({ type: "withdraw-request", participant });
    return true;
  }

  #waitsFor(participant: string): Wait[] {
    return [...this.#waits].filter(({ participants }) => participants.includes(participant));
  }
}
