import type { Runtime } from "@awf/workflow";
import type { AgentDriver } from "../hosting/host.ts";
import { NotInstalled } from "../hosting/runtimes.ts";
import { misuse } from "../schemas/misuse.ts";

/** One of the runtimes that may do an agent's work. */
export interface Candidate {
  /** The alias or harness, as the workflow wrote it. */
  readonly name: string;
  readonly driver: AgentDriver;
}

/** An agent's runtimes in order of preference. `current` is the runtime that has its session. */
export class RuntimeList {
  current: Candidate;
  readonly all: readonly Candidate[];
  /** Whether the workflow gave a list, even if only one of its runtimes is installed. */
  readonly isList: boolean;

  /** Starts on `recorded` if the list still has it. */
  constructor(
    all: readonly [Candidate, ...Candidate[]],
    isList: boolean,
    recorded?: AgentDriver["runtime"],
  ) {
    this.all = all;
    this.isList = isList;
    const isRecorded = ({ name, driver }: Candidate): boolean =>
      name === (recorded?.name ?? recorded?.harness) && driver.runtime.model === recorded?.model;
    this.current = all.find(isRecorded) ?? all[0];
  }
}

/**
 * Opens every runtime now, so that a mistake in a fallback shows at once and not when it is needed.
 */
export async function openCandidates(
  key: string,
  given: Runtime | readonly Runtime[],
  open: (runtime: Runtime) => Promise<AgentDriver>,
  warn: (message: string) => void,
): Promise<[Candidate, ...Candidate[]]> {
  const found: Candidate[] = [];
  const missing: NotInstalled[] = [];
  for (const runtime of [given].flat()) {
    try {
      found.push({ name: nameOf(runtime), driver: await open(runtime) });
    } catch (error) {
      if (!(error instanceof NotInstalled)) throw error;
      missing.push(error);
    }
  }
  const [first, ...rest] = found;
  if (!first) throw missing[0] ?? misuse(`The \`runtime\` of ${key} is an empty list. Name one.`);
  for (const { harness } of missing) warn(`${harness} is not installed, so it is left out`);
  return [first, ...rest];
}

function nameOf(runtime: Runtime): string {
  if (typeof runtime === "string") return runtime;
  return "alias" in runtime ? runtime.alias : runtime.harness;
}
