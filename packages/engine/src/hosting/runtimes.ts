import type { Harness } from "@awf/harness";
import type { HarnessRuntime, Runtime } from "@awf/workflow";
import { checkOptions, misuse } from "../misuse.ts";

export interface ResolvedRuntime {
  readonly harness: Harness;
  readonly model?: string;
  readonly effort?: string;
}

export interface KnownRuntimes {
  /** Each one's name is an alias for it. */
  readonly harnesses: readonly Harness[];
  readonly aliases?: Readonly<Record<string, HarnessRuntime>>;
}

/** Throws with the choices when something is unknown. */
export function resolveRuntime(
  runtime: Runtime,
  { harnesses, aliases = {} }: KnownRuntimes,
): ResolvedRuntime {
  const { harness: name, model, effort, placement = "headless" } = expand(runtime, aliases);
  const harness = harnesses.find((known) => known.name === name);
  if (!harness) {
    const choices = new Set([...harnesses.map((known) => known.name), ...Object.keys(aliases)]);
    throw misuse(`There is no runtime "${name}". The choices are: ${[...choices].join(", ")}.`);
  }
  if (placement !== "headless") {
    throw misuse(`There is no placement "${placement}". The only one is "headless".`);
  }
  checkEffort(harness, effort);
  return { harness, model, effort };
}

export function checkEffort({ name, efforts }: Harness, effort: string | undefined): void {
  if (effort === undefined || efforts.includes(effort)) return;
  const next = efforts.length ? `The choices are: ${efforts.join(", ")}.` : "Leave `effort` out.";
  throw misuse(`${name} has no effort "${effort}". ${next}`);
}

function expand(given: Runtime, aliases: Readonly<Record<string, HarnessRuntime>>): HarnessRuntime {
  const runtime = typeof given === "string" ? { alias: given } : given;
  if (!("alias" in runtime)) {
    checkOptions("A runtime", runtime, ["harness", "model", "effort", "placement"]);
    return runtime;
  }
  checkOptions("A runtime with `alias`", runtime, ["alias", "placement", "effort"]);
  const { alias, effort, placement } = runtime;
  const named = (Object.hasOwn(aliases, alias) && aliases[alias]) || { harness: alias };
  return expand(
    { ...named, effort: effort ?? named.effort, placement: placement ?? named.placement },
    {},
  );
}
