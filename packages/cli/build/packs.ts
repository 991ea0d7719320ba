import { basename } from "node:path";
import type { Metafile } from "./plugin.ts";

/**
 * The entries that must start quickly. Each group is packed into one file, with everything that it
 * imports and no earlier group has. Opening a hundred small files costs more than running them.
 */
const GROUPS = [
  [
    "src/main.ts",
    "src/commands/message.ts",
    "src/running/front-process.ts",
    "../client/src/spawning/start-here.ts",
  ],
  ["src/commands/inbox.ts"],
  // These share a little with `run`, and would otherwise read all of its file for that.
  [
    "src/commands/runs.ts",
    "src/commands/report.ts",
    "src/commands/logs.ts",
    "src/commands/tick.ts",
    "src/commands/service-process.ts",
    "src/loading/run-config.ts",
    "../runner/src/service/do-job.ts",
    "../client/src/decode-text.ts",
  ],
  ["src/commands/run.ts", "src/commands/attempt.ts"],
  ["../workflow/src/index.ts"],
];

/**
 * Maps each packed chunk to its file, which is named after the first entry of the chunk's group.
 */
export function packsOf({ outputs }: Metafile): Map<string, string> {
  const packs = new Map<string, string>();
  function add(path: string, pack: string): void {
    if (packs.has(basename(path))) return;
    packs.set(basename(path), pack);
    for (const { path: next, kind, external } of outputs[path]?.imports ?? [])
      if (kind === "import-statement" && !external) add(next, pack);
  }

  for (const group of GROUPS) {
    const paths = group.map((entry) => {
      const path = Object.keys(outputs).find((it) => outputs[it]?.entryPoint === entry);
      if (path === undefined) throw new Error(`${entry} no longer starts a chunk: edit GROUPS.`);
      return path;
    });
    for (const path of paths) add(path, basename(paths[0] ?? path));
  }
  return new Map([...packs].filter(([name, pack]) => name !== pack));
}
