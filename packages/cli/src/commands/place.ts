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
