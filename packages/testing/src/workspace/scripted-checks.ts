import type { Json } from "@awf/core";
import { type CheckHost, type CheckRequest, checkOptions } from "@awf/engine/internal";
import type { CheckVerdict } from "@awf/workflow";
import type { OptionSpec, Scripted, ScriptOption } from "./script-option.ts";

/** One try of an agent's `check` or `mustChange`. */
export interface CheckCall {
  readonly agent: string;
  /** The agent's folder. */
  readonly cwd: string;
  /** As in `outcome.check`. Absent when `mustChange` is all that is asked. */
  readonly command: string | undefined;
  /** The result that the agent handed back, as JSON. */
  readonly value: Json;
  /** From 1, in each `agent.run`. */
  readonly try: number;
}

/** `"no change"` fails `mustChange`, which any verdict meets. */
export type CheckOutcome = CheckVerdict | "no change";

export type CheckScript = Scripted<CheckCall, CheckOutcome>;

export const CHECK: OptionSpec = { option: "check", noun: "check of", example: "{ ok: true }" };

/** Plays each agent's checks from its script. If `isReal`, those of an agent with none are real. */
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
