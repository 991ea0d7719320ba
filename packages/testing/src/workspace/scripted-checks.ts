import type { Json } from "@awf/core";
import { type CheckHost, type CheckRequest, checkOptions } from "@awf/engine/internal";
import type { CheckVerdict } from "@awf/workflow";
import type { OptionSpec, Scripted, ScriptOption } from "./script-option.ts";

/** What a script in `check` receives: one try of an agent's `check` or `mustChange`. */
export interface CheckCall {
  /** The agent's full key in the run. */
  readonly agent: string;
  /** The agent's folder. */
  readonly cwd: string;
  /** The check's command, as in `outcome.check`. `undefined` if the task has only `mustChange`. */
  readonly command: string | undefined;
  /** The result that the agent handed back, as JSON. */
  readonly value: Json;
  /** The number of this try, from 1 in each `agent.run`. */
  readonly try: number;
}

/** What a script in `check` gives. `"no change"` fails `mustChange`, and any verdict passes it. */
export type CheckOutcome = CheckVerdict | "no change";

/** Plays one try of a check. */
export type CheckScript = Scripted<CheckCall, CheckOutcome>;

export const CHECK: OptionSpec = { option: "check", noun: "check of", example: "{ ok: true }" };

/**
 * Plays each agent's checks from its script. With `isReal`, an agent with no script gets real
 * checks.
 */
export function scriptedChecks(
  scripts: ScriptOption<CheckCall, CheckOutcome>,
  isReal: boolean,
): CheckHost {
  return {
    standInFor(agent) {
      if (isReal && !scripts.has(agent)) return undefined;
      return async (request) => {
        const { mustChange: _mustChange, ...call } = request;
        if (call.command === undefined && !scripts.has(agent)) return { ok: true };
        return scripts.play(agent, { agent, ...call }, (outcome) => read(outcome, request));
      };
    },
  };
}

function read(outcome: CheckOutcome, { command, mustChange }: CheckRequest): CheckOutcome {
  if (outcome === "no change") {
    if (mustChange) return outcome;
    throw new Error('its script gave "no change", but this `agent.run` has no `mustChange`.');
  }
  if (typeof outcome?.ok !== "boolean" || typeof (outcome.output ?? "") !== "string")
    throw new Error('its script must give { ok: true }, { ok: false, output } or "no change".');
  checkOptions("its script's verdict", outcome, ["ok", "output"]);
  if (outcome.ok || command !== undefined) return outcome;
  throw new Error(
    'this `agent.run` has no `check` to fail. Give "no change" to fail `mustChange`.',
  );
}
