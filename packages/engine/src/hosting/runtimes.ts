import { AwfError } from "@awf/core";
import { isFolder } from "@awf/files/internal";
import type { Harness } from "@awf/harness";
import type { HarnessRuntime, Placement, Runtime } from "@awf/workflow";
import { checkOptions, misuse } from "../schemas/misuse.ts";
import type { HostedAgent } from "./host.ts";

/** What a harness can do, which is all that the checks of an agent's spec need of it. */
export interface Abilities
  extends Pick<
    Harness,
    "name" | "resumes" | "switches" | "asksPermission" | "loadsSkills" | "loadsMcp"
  > {
  /** Absent when the efforts are not known. Any effort is then accepted. */
  readonly efforts?: readonly string[];
  readonly openInPane?: Harness["openInPane"] | boolean;
  /** Usually unknown, because an adapter reveals this only in a session. */
  readonly compacts?: boolean;
  readonly fork?: Harness["fork"] | boolean;
}

export interface ResolvedRuntime<Known extends Abilities = Harness> {
  readonly harness: Known;
  readonly model?: string;
  readonly effort?: string;
  readonly placement: Placement;
}

export interface KnownRuntimes<Known extends Abilities = Harness> {
  /** Each harness's name also works as a runtime alias. */
  readonly harnesses: readonly Known[];
  /** Supplies a harness for an unknown name. Without this, such a name is refused. */
  assume?(name: string): Known;
  readonly aliases?: Readonly<Record<string, HarnessRuntime>>;
  /** The default for a runtime that names no placement. */
  readonly placement?: Placement;
}

/** A harness is not installed. An agent that has other runtimes goes on without this one. */
export class NotInstalled extends AwfError {
  readonly harness: string;

  constructor(agent: string, harness: string, install: string) {
    super("misuse", `${agent} needs ${harness}, which is not on PATH. Install it: ${install}`);
    this.harness = harness;
  }
}

/**
 * Throws if a name is unknown, listing the choices, or if the harness lacks something that the
 * agent needs.
 */
export function resolveRuntime<Known extends Abilities>(
  { key, runtime, mcp = {} }: Pick<HostedAgent, "key" | "runtime" | "mcp">,
  { harnesses, assume, aliases = {}, placement: usual = "headless" }: KnownRuntimes<Known>,
): ResolvedRuntime<Known> {
  const { harness: name, model, effort, placement = usual } = expand(runtime, aliases);
  const harness = harnesses.find((known) => known.name === name) ?? assume?.(name);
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
  if (Object.keys(mcp).length > 0 && !harness.loadsMcp) {
    throw misuse(
      `${key} has \`mcp\` servers, which ${name} cannot be given. Use another runtime, or offer the agent \`tools\`.`,
    );
  }
  return { harness, model, effort, placement };
}

/** Throws unless a session of `harness` can go on with another model, at that effort. */
export function checkSwitch(harness: Abilities, effort: string | undefined): void {
  if (!harness.switches)
    throw misuse(`${harness.name} cannot switch model or effort in a session. Open another agent.`);
  checkEffort(harness, effort);
}

export function checkFolder({ key, cwd }: Pick<HostedAgent, "key" | "cwd">): void {
  if (!isFolder(cwd)) throw misuse(`The cwd of ${key}, ${cwd}, is not a folder. Create it first.`);
}

function checkEffort({ name, efforts }: Abilities, effort: string | undefined): void {
  if (effort === undefined || efforts === undefined || efforts.includes(effort)) return;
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
