/** The options that say which record a command works on. Both paths are absolute. */
export interface PlaceOptions {
  readonly cwd?: string;
  readonly runRoot?: string;
}

/** The flags that lead a command typed in this shell to the same record. */
export function placeFlags({ cwd, runRoot }: PlaceOptions): string[] {
  if (runRoot !== undefined) return ["--run-root", runRoot];
  return cwd === undefined || cwd === process.cwd() ? [] : ["--cwd", cwd];
}

/** As `placeFlags`, for a run that may have been found in another project's record. */
export function flagsToFind(
  { runRoot, elsewhere }: { readonly runRoot: string; readonly elsewhere: boolean },
  options: PlaceOptions,
): string[] {
  return elsewhere ? ["--run-root", runRoot] : placeFlags(options);
}
