import { existsSync } from "node:fs";
import { join } from "node:path";
import { AwfError, parseDuration } from "@awf/core";
import { checkOptions, type HarnessHostOptions } from "@awf/engine";
import type { Harness } from "@awf/harness";
import { claude } from "@awf/harness-claude";
import { codex } from "@awf/harness-codex";
import type { Config } from "@awf/workflow";
import { type LoadOptions, loadFile } from "./load-file.ts";

const NAMES = ["awf.config.ts", "awf.config.mts", "awf.config.js", "awf.config.mjs"];
const BUILT_IN = [claude, codex];

export type Settings = Pick<HarnessHostOptions, "harnesses" | "aliases" | "stallMs">;

/** The project's configuration over the defaults. Throws `usage` on a file that is wrong. */
export async function loadConfig(cwd: string, options: LoadOptions): Promise<Settings> {
  const file = NAMES.map((name) => join(cwd, name)).find((path) => existsSync(path));
  const config = file === undefined ? {} : await loadFile("configuration", file, options);
  checkOptions(`The default export of ${file}`, config, ["harnesses", "runtimes", "stallTimeout"]);
  const { harnesses = [], runtimes, stallTimeout = "30m" } = config as Config;
  if (!Array.isArray(harnesses) || !harnesses.every(isHarness)) {
    throw new AwfError(
      "usage",
      `\`harnesses\` in ${file} must be a list of adapters, each with a name, efforts, detect and open.`,
    );
  }
  return {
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
