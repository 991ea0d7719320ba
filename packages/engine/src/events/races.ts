import type { Duration } from "@awf/core";
import type { AnyEventSchemas, RaceOptions, WaitOptions } from "@awf/workflow";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Replay } from "../replay/replay.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";
import type { Scope } from "../scopes/scope.ts";
import { type Arm, armsOf, type Branches } from "./arms.ts";
import { checkName, type SetTimer, type Timers } from "./timers.ts";
import { Skipped, type Waits, type Won } from "./waits.ts";

interface Race {
  readonly id: string;
  readonly name: string;
  readonly arms: readonly Arm[];
  /** The steps of the turns that are cancelled unless they win. */
  readonly cancels: readonly string[];
  stopLosers(won: Won): Promise<unknown>;
}

interface RacesDeps {
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly timers: Timers;
  readonly waits: Waits;
  readonly events: AnyEventSchemas;
}

/** `wf.race`. */
export class Races {
  readonly #deps: RacesDeps;

  constructor(deps: RacesDeps) {
    this.#deps = deps;
  }

  async race(
    scope: Scope,
    name: string,
    branches: Branches,
    options: RaceOptions = {},
  ): Promise<Won> {
    const { branch } = scope;
    const id = branch.nextStep("race", checkName("wf.race", name));
    checkOptions("A wait", options, ["label", "cancelLosers"]);
    const { cancelLosers = true } = options;
    if (typeof cancelLosers !== "boolean")
      throw misuse("The `cancelLosers` of wf.race is true or false.");
    const timerFor = (key: string, when: Duration): SetTimer =>
      this.#deps.timers.arm(branch, `${id}:${encodeURIComponent(key)}`, `${name}.${key}`, when);
    const arms = armsOf(this.#deps.events, branches, { branch, timerFor });
    const turns = arms.flatMap((arm) => ("turn" in arm ? arm : []));
    const cancellable = cancelLosers ? turns.map(({ turn }) => turn) : [];
    const turnOf = ({ key }: Won) => turns.find((arm) => arm.key === key)?.turn;
    const stopLosers = (won: Won): Promise<unknown> => {
      const losers = cancellable.filter((turn) => turn !== turnOf(won));
      const reason = `it lost the race "${name}" to ${won.key}`;
      return Promise.all(losers.map((turn) => turn.cancel(reason)));
    };

    const cancels = cancellable.map(({ step }) => step);
    const won = await this.#decide(scope, { id, name, arms, cancels, stopLosers }, options);
    if (turns.length === 0) return won;
    await stopLosers(won);
    scope.signal.throwIfAborted();
    const winner = turnOf(won);
    return winner ? { key: won.key, [won.key]: await winner.take() } : won;
  }

  /**
   * The race's own step. If a turn wins, the result has only its key, because the turn's outcome is
   * a step of its own.
   */
  #decide(scope: Scope, race: Race, options: WaitOptions): Promise<Won> {
    const { id, name, arms, cancels, stopLosers } = race;
    const { writer, replay, waits } = this.#deps;
    return replay.durable<"race", Won>(
      scope,
      { kind: "race", name, id },
      {
        restore: async ({ winner }) => {
          const won = winner ? await waits.resultOf(arms, winner) : "it has no winner";
          if (typeof won === "string") return { misfit: won };
          return won instanceof Skipped ? { misfit: won.message } : { value: won };
        },
        work: async (step, unfinished) => {
          // The race starts again after a skipped event.
          for (let started = unfinished !== undefined; ; started = false) {
            if (!started) writer.submitInBackground({ type: "wait-started", step });
            const entry = await waits.take(scope, "race-won", arms, options, (contenders = []) => ({
              type: "race",
              step,
              contenders,
              cancels,
            }));
            if (!entry)
              throw misuse(`The race "${name}" can never end: all its timers are cancelled.`);
            const won = waits.usable(await waits.resultOf(arms, entry.winner));
            if (!won) continue;
            // Stop the losers before the code gets the result, because a wake may be about to
            // resume a loser's turn.
            void stopLosers(won);
            return won;
          }
        },
      },
    );
  }
}
