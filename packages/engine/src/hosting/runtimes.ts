import { existsSync, statSync } from "node:fs";
import { AwfError } from "@awf/core";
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
  /** Absent when they are not known, so that any is taken. */
  readonly efforts?: readonly string[];
  readonly openInPane?: Harness["openInPane"] | boolean;
  /** An adapter shows this only in a session, so it is usually not known. */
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
  /** Each one's name is an alias for it. */
  readonly harnesses: readonly Known[];
  /** Gives the harness for any other name, which is otherwise refused. */
  assume?(name: string): Known;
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

/** Throws when something is unknown, with the choices, or when the harness cannot serve the agent. */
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
  if (!existsSync(cwd) || !statSync(cwd).isDirectory())
    throw misuse(`The cwd of ${key}, ${cwd}, is not a folder. Create it first.`);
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
