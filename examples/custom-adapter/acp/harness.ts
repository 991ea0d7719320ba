import { detectCli, type Harness } from "@awf/harness";
import type { AcpAgent } from "./agent.ts";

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
