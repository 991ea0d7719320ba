/** All that the process which enters a sandbox is told. Every path is real and absolute. */
export interface Plan {
  readonly cwd: string;
  readonly read: readonly string[];
  readonly write: readonly string[];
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
