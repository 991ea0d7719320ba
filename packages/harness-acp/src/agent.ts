export interface AcpAgent {
  /** What `runtime: { harness }` names. */
  readonly name: string;
  /** A name on `PATH`, or an absolute path. */
  readonly command: string;
  /** What makes the command speak ACP on its standard input and output. */
  readonly args?: readonly string[];
  /** The command that installs the agent, shown when it is missing. */
  readonly install?: string;
  /** The command that logs in, shown when a login is refused. */
  readonly login?: string;
  /** The values of the agent's `thought_level` setting, which `effort` sets. */
  readonly efforts?: readonly string[];
  /** False for an agent whose count of tokens does not cover the whole turn. */
  readonly countsTokens?: boolean;
  /** False for an agent that has neither `session/resume` nor `session/load`. */
  readonly resumes?: boolean;
}
