import type { Abilities, KnownRuntimes } from "@awf/engine/internal";
import type { Harness } from "@awf/harness";
import type { HarnessRuntime } from "@awf/workflow";

/** The part of `awf.config.ts` that says which runtimes exist. */
export interface RuntimeConfig {
  /** Your own adapters, beside the built-in harnesses. */
  readonly harnesses?: readonly (Harness | Pick<Harness, "name">)[];
  /** Your own names for runtimes. */
  readonly runtimes?: Readonly<Record<string, HarnessRuntime>>;
}

const ALL = {
  resumes: true,
  switches: true,
  asksPermission: true,
  loadsSkills: true,
  loadsMcp: true,
  openInPane: true,
  fork: true,
};

/**
 * A copy of what each built-in adapter can do, since this package loads no adapter. A test in
 * `runner` compares the two.
 */
export const BUILT_IN: readonly Abilities[] = [
  { ...ALL, name: "claude", efforts: ["low", "medium", "high", "xhigh", "max"] },
  {
    ...ALL,
    name: "codex",
    efforts: ["none", "minimal", "low", "medium", "high", "xhigh", "max", "ultra", "persistent"],
  },
  { ...ALL, name: "pi", efforts: ["off", "minimal", "low", "medium", "high", "xhigh", "max"] },
  { name: "cursor", efforts: [], resumes: true, switches: true, openInPane: true, compacts: false },
];

/** With no configuration, an unknown name may be an alias or an adapter, so it may do anything. */
export function knownRuntimes(config: RuntimeConfig | undefined): KnownRuntimes<Abilities> {
  if (config === undefined) return { harnesses: BUILT_IN, assume: (name) => ({ ...ALL, name }) };
  if (typeof config !== "object" || config === null || !Array.isArray(config.harnesses ?? []))
    throw new Error("`config` is the default export of awf.config.ts.");
  // `defineConfig` types an adapter by its name alone, since `@awf/workflow` cannot import `Harness`.
  const own = (config.harnesses ?? []) as readonly Harness[];
  return { harnesses: [...own, ...BUILT_IN], aliases: config.runtimes };
}
