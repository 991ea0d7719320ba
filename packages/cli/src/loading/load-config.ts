import { adoptConfig, configFileIn, resolveRunRoot } from "@awf/client/coordinator";
import { AwfError, parseDuration } from "@awf/core";
import { checkOptions, type HarnessHostOptions } from "@awf/engine";
import type { Harness } from "@awf/harness";
import { claude } from "@awf/harness-claude";
import { codex } from "@awf/harness-codex";
import { cursor } from "@awf/harness-cursor";
import { pi } from "@awf/harness-pi";
import type { Config } from "@awf/workflow";
import { type LoadOptions, loadFile } from "./load-file.ts";

const BUILT_IN = [claude, codex, pi, cursor];

export type Settings = Pick<HarnessHostOptions, "harnesses" | "aliases" | "stallMs"> & {
  /** Absolute. */
  readonly runRoot?: string;
};

/** The project's configuration over the defaults. Throws `usage` on a file that is wrong. */
export async function loadConfig(cwd: string, options: LoadOptions): Promise<Settings> {
  const file = configFileIn(cwd);
  const config = file === undefined ? {} : await loadFile("configuration", file, options);
  checkOptions(`The default export of ${file}`, config, [
    "harnesses",
    "runtimes",
    "runRoot",
    "store",
    "scheduler",
    "stallTimeout",
  ]);
  const { harnesses = [], runtimes, runRoot, stallTimeout = "30m" } = config as Config;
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
  adoptConfig(cwd, config);
  return {
    runRoot: runRoot && resolveRunRoot(cwd, runRoot),
    harnesses: [
      ...new Map([...BUILT_IN, ...harnesses].map((harness) => [harness.name, harness])).values(),
    ],
    aliases: runtimes,
    stallMs:
      stallTimeout === false
        ? undefined
        : parseDuration(stallTimeout, `\`stallTimeout\` in ${file}:`),
  };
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
