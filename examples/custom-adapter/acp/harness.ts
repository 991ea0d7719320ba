import { detectCli, type Harness } from "@awf/harness";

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

/** An adapter for any agent that speaks the Agent Client Protocol. */
export function acpHarness(agent: AcpAgent): Harness {
  const { name, command, efforts = [], resumes = true, install = `install ${command}` } = agent;
  return {
    name,
    efforts,
    resumes,
    switches: resumes,
    asksPermission: true,

    async detect(env) {
      const detection = await detectCli({ names: [command], install }, env);
      return detection.found ? { ...detection, login: agent.login } : detection;
    },

    async open(options) {
      // Every run loads awf.config.ts, so only a run that opens this agent pays for the SDK.
      const { openSession } = await import("./session.ts");
      return openSession(agent, options);
    },
  };
}
