/** All that the process which enters a sandbox is told. Paths are real, but for `names`. */
export interface Plan {
  readonly cwd: string;
  readonly read: readonly string[];
  readonly write: readonly string[];
  /**
   * The granted paths as they were written. Each must lead where it does outside, so the links on
   * its way are shown. That opens nothing: only `read` and `write` do.
   */
  readonly names: readonly string[];
  /** The user's home, of which only what `read` and `write` name is seen. */
  readonly userHome: string;
  readonly hidden: readonly string[];
  /** Those within `write`. */
  readonly guarded: readonly string[];
  readonly domains: readonly string[];
  readonly home: string;
  /** Holds the files to copy into `home`. */
  readonly seed: string;
  /** The paths within `home` to remove first. */
  readonly stale: readonly string[];
}
