import { realpathSync } from "node:fs";
import { AwfError } from "@awf/core";
import type { Settings } from "@awf/runner/internal";
import {
  chooseRuntimes,
  type FoundCommand,
  findCheck,
  findSetup,
  gatherTasks,
  startingPoint,
} from "@awf/runner/internal/backlog";
import { parseCount } from "../command-line/count.ts";

/** The flags of `awf do` that become the workflow's args. */
export interface BacklogOptions {
  readonly task?: readonly string[];
  readonly from?: string;
  readonly check?: string;
  readonly noCheck?: boolean;
  readonly setup?: string;
  readonly noSetup?: boolean;
  readonly copy?: readonly string[];
  readonly onto?: string;
  readonly runtime?: string;
  readonly reviewer?: string;
  readonly concurrency?: string;
  readonly assume?: boolean;
  readonly noAssume?: boolean;
}

export interface PlannedBacklog {
  readonly args: object;
  /** Lines that tell the user what was read and chosen. */
  readonly notes: readonly string[];
}

/**
 * Works out the backlog's args. Refuses anything that would fail every task, before any paid turn.
 */
export async function planBacklog(
  options: BacklogOptions & { readonly rehearse?: string; readonly detach?: boolean },
  cwd: string,
  settings: Settings,
): Promise<PlannedBacklog> {
  const { onto, copy, concurrency: given } = options;
  const concurrency = given === undefined ? undefined : parseCount("--concurrency", given);
  if (options.assume && options.noAssume)
    throw new AwfError("usage", "Give --assume or --no-assume, not both.");
  const assume = options.assume || (options.detach && !options.noAssume) || undefined;
  const { tasks, notes } = gatherTasks(options.task ?? [], options.from);
  const start = await startingPoint(realpathSync(cwd), onto);
  const check = await chosen("check", options.check, options.noCheck, () =>
    findCheck(start.project),
  );
  const configured = settings.worktrees?.setup;
  const setup = await chosen("setup", options.setup, options.noSetup, async () =>
    configured === undefined
      ? findSetup(start.project)
      : { command: [configured].flat().join(" "), from: "the configuration" },
  );
  const { runtime, reviewer } = await chooseRuntimes(options, settings);

  const leftToConfig = configured !== undefined && options.setup === undefined;
  return {
    args: {
      ...{ task: tasks, onto, base: start.base, runtime, reviewer, copy, assume },
      check: check.command,
      setup: leftToConfig ? (options.noSetup ? "" : undefined) : setup.command,
      concurrency,
    },
    notes: [
      ...notes,
      ...check.notes,
      ...setup.notes,
      `· implementer: ${runtime.join(", then ")}; reviewer: ${reviewer.join(", then ")}`,
      ...(assume ? [ASSUMING] : []),
      ...start.notes,
    ],
  };
}

const ASSUMING =
  "· an agent that asks may go on with a guess, and nothing lands until you confirm it (--no-assume to wait)";

const NONE_FOUND = {
  check: "! No test script is committed, so only a review checks the work. Give one with --check.",
  setup: "· setup: none found; give one with --setup",
};

async function chosen(
  flag: "check" | "setup",
  given: string | undefined,
  none: boolean | undefined,
  find: () => Promise<FoundCommand | undefined>,
): Promise<{ readonly command?: string; readonly notes: readonly string[] }> {
  if (none && given !== undefined)
    throw new AwfError("usage", `Give --${flag} or --no-${flag}, not both.`);
  if (given?.trim() === "")
    throw new AwfError("usage", `--${flag} is blank. To have none, give --no-${flag}.`);
  if (none || given !== undefined) return { command: given, notes: [] };
  const found = await find();
  if (!found) return { notes: [NONE_FOUND[flag]] };
  const { command, from } = found;
  return { command, notes: [`· ${flag}: ${command} (from ${from}; --no-${flag} for none)`] };
}
