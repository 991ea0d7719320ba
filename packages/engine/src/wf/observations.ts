import type { Clock, Json, JsonObject, Operation } from "@awf/core";
import type { RunHistory } from "@awf/core/internal";
import type { AttemptWriter } from "../attempt/writer.ts";
import { hashOf } from "../replay/hash.ts";
import type { Replay } from "../replay/replay.ts";
import { toJson } from "../schemas/to-json.ts";
import type { Scope } from "../scopes/scope.ts";

interface ObservationsDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly runScope: Scope;
  readonly history: Pick<RunHistory, "operations">;
}

/** An operation that has ended never changes, so only those under way are copied. */
interface UsageSeen {
  readonly count: number;
  readonly underWay: Readonly<Record<number, Operation>>;
}

/** `wf.now`, `wf.usage` and `wf.log`, which a replay answers as the first attempt did. */
export class Observations {
  readonly #deps: ObservationsDeps;

  constructor(deps: ObservationsDeps) {
    this.#deps = deps;
  }

  now(): number {
    const { clock, replay, runScope } = this.#deps;
    return replay.immediate(
      runScope.innermost().branch,
      { kind: "now" },
      {
        restore: ({ value }) => Number(value),
        work(step) {
          const value = clock.now();
          replay.record({ type: "step-ended", step, value });
          return value;
        },
      },
    );
  }

  usage(): Operation[] {
    const { replay, runScope, history } = this.#deps;
    const operations = history.operations.all();
    const { branch } = runScope.innermost();
    if (branch.inEffect) return structuredClone(operations);
    const { count, underWay } = replay.immediate(
      branch,
      { kind: "usage" },
      {
        restore: ({ value }) => value as unknown as UsageSeen,
        work(step): UsageSeen {
          // If this call is not in the record, a replay sees the operations that had started by
          // this point.
          const count = replay.isBehind(branch)
            ? replay.totals.operationStarts.filter((start) => start < replay.position).length
            : operations.length;
          const open = [...operations.slice(0, count).entries()].filter(([, it]) => !it.outcome);
          const seen = { count, underWay: Object.fromEntries(open) };
          replay.record({ type: "step-ended", step, value: seen as unknown as Json });
          return seen;
        },
      },
    );
    return structuredClone(operations.slice(0, count).map((it, index) => underWay[index] ?? it));
  }

  log(given: string, extra: JsonObject | undefined): void {
    const { writer, replay, runScope } = this.#deps;
    const fields = toJson(extra, "The fields of wf.log", "allowed") as JsonObject | undefined;
    const message = String(given);
    const { branch } = runScope.innermost();
    // A step's function that runs again is new work, so its lines are logged again.
    if (branch.inEffect) {
      writer.submitInBackground({ type: "log", message, fields });
      return;
    }
    replay.immediate(
      branch,
      // Named by its text, so that adding a line neither hides nor repeats another.
      { kind: "log", name: hashOf(message).slice(0, 8) },
      {
        restore: () => undefined,
        work(step) {
          if (writer.state.woken && replay.isBehind(branch)) return;
          replay.record({ type: "log", message, fields, step });
        },
      },
    );
  }
}
