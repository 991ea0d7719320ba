import { join } from "node:path";
import type { Launch } from "@awf/core";
import { configCandidates } from "../project/config-file.ts";
import { configSources } from "../project/config-imports.ts";
import { type FileStamps, stampFiles } from "../project/file-stamps.ts";

type Paths = Pick<Launch, "cwd" | "file" | "rehearse">;

/** The files that an attempt loads first. Some may not exist. */
export function entryFiles({ cwd, file, rehearse }: Paths): string[] {
  return [file, ...configCandidates(cwd), ...(rehearse === undefined ? [] : [rehearse])];
}

/** Stamps the files whose change may end a hold, as they were at `loadedAt`. Runs none of them. */
export function stampLaunch(launch: Paths, loadedAt: number): FileStamps {
  const code = entryFiles(launch).flatMap(configSources);
  return stampFiles([...code, join(launch.cwd, ".env")], loadedAt);
}
