/**
 * What a sandboxed agent may do besides read its folder and reach its model. Paths are relative to
 * that folder, and must exist; `~` is the user's home.
 */
export interface SandboxSpec {
  /** More files and folders that the agent may read. */
  readonly read?: readonly string[];
  /**
   * The paths that the agent may write. `["."]` is its own folder, except the files there that awf
   * and other tools later run.
   */
  readonly write?: readonly string[];
  /** Hosts, such as `example.com`, `*.example.com` or `127.0.0.1:8080`. */
  readonly network?: readonly string[];
}
