import { configSources } from "./config-imports.ts";
import { type FileStamps, haveChanged, stampFiles } from "./file-stamps.ts";
import { readConfigNote, writeConfigNote } from "./registry.ts";

// Running a configuration costs more than all the rest of `awf reply`, so awf's home remembers
// whether each one names a store. Nothing else of it is written: a store's URL is a secret.

interface Note {
  readonly namesStore: boolean;
  readonly files: FileStamps;
}

export interface CachedAnswer {
  readonly namesStore: boolean;
  /** None of the configuration's files has changed since. */
  readonly fresh: boolean;
}

export function cachedAnswer(project: string, file: string): CachedAnswer | undefined {
  try {
    const { namesStore, files }: Note = JSON.parse(readConfigNote(project) ?? "");
    if (typeof namesStore !== "boolean") return undefined;
    return { namesStore, fresh: Object.hasOwn(files, file) && !haveChanged(files) };
  } catch {
    return undefined;
  }
}

/** This is only a cache, so it never throws. */
export function cacheAnswer(project: string, file: string, namesStore: boolean): void {
  const cached = cachedAnswer(project, file);
  // The same files may name a store in one environment and none in another. Then "yes" stands.
  if (cached?.fresh && (cached.namesStore || !namesStore)) return;
  try {
    // This process may hold an older copy of any module that has changed since it started.
    const files = stampFiles(configSources(file), performance.timeOrigin);
    writeConfigNote(project, JSON.stringify({ namesStore, files } satisfies Note));
  } catch {
    // The configuration is then run again by the next command.
  }
}
