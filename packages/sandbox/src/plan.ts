/** Everything that `enter.js` needs to make a sandbox. Paths are real, except in `names`. */
export interface Plan {
  readonly cwd: string;
  readonly read: readonly string[];
  readonly write: readonly string[];
  /**
   * The granted paths as they were written. Each must resolve inside the sandbox as it does
   * outside, so the symlinks in it are made visible. That grants no access: only `read` and `write`
   * do.
   */
  readonly names: readonly string[];
  /** The user's home. Only the parts that `read` and `write` name are visible. */
  readonly userHome: string;
  readonly hidden: readonly string[];
  /** The paths within `write` that stay read-only. */
  readonly guarded: readonly string[];
  readonly domains: readonly string[];
  readonly home: string;
  /** Holds the files to copy into `home`. */
  readonly seed: string;
  /** The paths within `home` to remove first. */
  readonly stale: readonly string[];
}
