import { existsSync } from "node:fs";
import { join } from "node:path";
import { adoptConfig, configFileIn, resolveRunRoot } from "@awf/client/coordinator";
import { AwfError, parseDuration } from "@awf/core";
import type { HarnessHostOptions } from "@awf/engine";
import {
  checkOptions,
  checkWorktreeSetup,
  unknownFieldWarnings,
  type WorktreeDefaults,
} from "@awf/engine/internal";
import type { Harness } from "@awf/harness";
import { claude } from "@awf/harness-claude";
import { codex } from "@awf/harness-codex";
import { cursor } from "@awf/harness-cursor";
import { pi } from "@awf/harness-pi";
import type { Config } from "@awf/workflow";
import type { Target } from "../notifications/target.ts";
import { type ListedFile, listedFiles } from "./listed-files.ts";
import { FROM_COMMONJS, type LoadOptions, loadFile } from "./load-file.ts";

const BUILT_IN = [claude, codex, pi, cursor];

const FIELDS: Record<keyof Config, true> = {
  harnesses: true,
  runtimes: true,
  runRoot: true,
  store: true,
  scheduler: true,
  onLimit: true,
  maxRuns: true,
  notify: true,
  serve: true,
  stallTimeout: true,
  workflows: true,
  worktrees: true,
};

export type Settings = Pick<HarnessHostOptions, "harnesses" | "aliases" | "stallMs"> & {
  /** Absolute. */
  readonly runRoot?: string;
  readonly onLimit?: Config["onLimit"];
  readonly worktrees?: WorktreeDefaults;
  readonly maxRuns?: number;
  /** Absent rather than empty. */
  readonly notify?: readonly Target[];
  readonly serve?: Config["serve"];
  readonly workflows: readonly ListedFile[];
};

/** The project's configuration over the defaults. Throws `usage` on a file that is wrong. */
export async function loadConfig(cwd: string, options: LoadOptions): Promise<Settings> {
  const file = configFileIn(cwd);
  if (file === undefined) warnOfCommonJs(cwd, options);
  const config = file === undefined ? {} : await loadFile("configuration", file, options);
  const names = Object.keys(FIELDS);
  if (typeof config !== "object" || config === null || Array.isArray(config)) {
    throw new AwfError(
      "usage",
      `The default export of ${file} takes an object with: ${names.join(", ")}.`,
    );
  }
  for (const warning of unknownFieldWarnings(`${file}`, config, { names })) options.warn(warning);
  const {
    harnesses = [],
    runtimes,
    runRoot,
    onLimit,
    maxRuns,
    stallTimeout = "30m",
  } = config as Config;
  if (!Array.isArray(harnesses) || !harnesses.every(isHarness)) {
    throw new AwfError(
      "usage",
      `\`harnesses\` in ${file} must be a list of adapters, each with a name, efforts, detect and open.`,
    );
  }
  if (!Object.values(runtimes ?? {}).every((alias) => typeof alias?.harness === "string")) {
    throw new AwfError(
      "usage",
      `\`runtimes\` in ${file} must give each alias its harness, as in { fast: { harness: "claude" } }.`,
    );
  }
  if (runRoot !== undefined && (typeof runRoot !== "string" || runRoot === ""))
    throw new AwfError("usage", `\`runRoot\` in ${file} must be the path of a folder.`);
  if (onLimit !== undefined && onLimit !== "wait" && onLimit !== "fail")
    throw new AwfError("usage", `\`onLimit\` in ${file} must be "wait" or "fail".`);
  if (maxRuns !== undefined && !(Number.isInteger(maxRuns) && maxRuns >= 1))
    throw new AwfError("usage", `\`maxRuns\` in ${file} must be a whole number from 1.`);
  const serve = await serveIn(config as Config, file);
  const notify = await targetsIn(config as Config, serve?.origin, file);
  const worktrees = worktreesIn(config as Config, cwd, file);
  adoptConfig(cwd, config);
  return {
    runRoot: runRoot && resolveRunRoot(cwd, runRoot),
    harnesses: [
      ...new Map([...BUILT_IN, ...harnesses].map((harness) => [harness.name, harness])).values(),
    ],
    aliases: runtimes,
    workflows: file === undefined ? [] : listedFiles(file, (config as Config).workflows),
    onLimit,
    maxRuns,
    notify,
    serve,
    worktrees,
    stallMs:
      stallTimeout === false
        ? undefined
        : parseDuration(stallTimeout, `\`stallTimeout\` in ${file}:`),
  };
}

function warnOfCommonJs(cwd: string, { warn }: LoadOptions): void {
  for (const file of ["awf.config.cjs", "awf.config.cts"].map((name) => join(cwd, name))) {
    if (existsSync(file)) warn(`${file} is ignored, because it is CommonJS. ${FROM_COMMONJS}`);
  }
}

async function serveIn({ serve }: Config, file = ""): Promise<Settings["serve"]> {
  if (serve === undefined) return undefined;
  return (await import("./serve-settings.ts")).checkServeSettings(serve, file);
}

async function targetsIn(
  { notify }: Config,
  origin: string | undefined,
  file = "",
): Promise<Settings["notify"]> {
  if (notify === undefined) return undefined;
  const targets = (await import("../notifications/check-targets.ts")).checkTargets(notify, file);
  return targets.length > 0 ? targets.map((target) => ({ ...target, origin })) : undefined;
}

function worktreesIn({ worktrees }: Config, cwd: string, file = ""): Settings["worktrees"] {
  if (worktrees === undefined) return undefined;
  const where = `\`worktrees\` in ${file}`;
  checkOptions(where, worktrees, ["root", "copy", "setup"]);
  checkWorktreeSetup(where, worktrees);
  const { root } = worktrees;
  if (root !== undefined && (typeof root !== "string" || root === ""))
    throw new AwfError("usage", `The \`root\` of ${where} must be the path of a folder.`);
  return { ...worktrees, root: root && resolveRunRoot(cwd, root) };
}

function isHarness(value: unknown): value is Harness {
  const { name, efforts, detect, open } = (value ?? {}) as Partial<Harness>;
  return (
    typeof name === "string" &&
    Array.isArray(efforts) &&
    typeof detect === "function" &&
    typeof open === "function"
  );
}
