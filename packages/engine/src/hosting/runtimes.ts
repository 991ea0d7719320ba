import { AwfError } from "@awf/core";
import type { Harness } from "@awf/harness";
import type { HarnessRuntime, Placement, Runtime } from "@awf/workflow";
import { checkOptions, misuse } from "../schemas/misuse.ts";

export interface ResolvedRuntime {
  readonly harness: Harness;
  readonly model?: string;
  readonly effort?: string;
  readonly placement: Placement;
}

export interface KnownRuntimes {
  /** Each one's name is an alias for it. */
  readonly harnesses: readonly Harness[];
  readonly aliases?: Readonly<Record<string, HarnessRuntime>>;
  /** For a runtime that names none. */
  readonly placement?: Placement;
}

/** An agent with other runtimes goes on without this one. */
export class NotInstalled extends AwfError {
  readonly harness: string;

  constructor(agent: string, harness: string, install: string) {
    super("misuse", `${agent} needs ${harness}, which is not on PATH. Install it: ${install}`);
    this.harness = harness;
  }
}

/** Throws with the choices when something is unknown. */
export function resolveRuntime(
  runtime: Runtime,
  { harnesses, aliases = {}, placement: usual = "headless" }: KnownRuntimes,
): ResolvedRuntime {
  const { harness: name, model, effort, placement = usual } = expand(runtime, aliases);
  const harness = harnesses.find((known) => known.name === name);
  if (!harness) {
    const choices = new Set([...harnesses.map((known) => known.name), ...Object.keys(aliases)]);
    throw misuse(`There is no runtime "${name}". The choices are: ${[...choices].join(", ")}.`);
  }
  if (placement !== "headless" && placement !== "tui") {
    throw misuse(`There is no placement "${placement}". The choices are: headless, tui.`);
  }
  if (placement === "tui" && !harness.openInPane) {
    throw misuse(`${name} cannot run in a pane. Give its runtime \`placement: "headless"\`.`);
  }
  checkEffort(harness, effort);
  return { harness, model, effort, placement };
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
