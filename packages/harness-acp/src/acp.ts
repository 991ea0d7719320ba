import {
  type Detection,
  detectCli,
  type Environment,
  type Harness,
  requireCli,
} from "@awf/harness";
import { type AcpAgent, checkAgent } from "./agent.ts";

/**
 * An adapter for an agent that speaks the Agent Client Protocol, to be listed under `harnesses` in
 * `awf.config.ts`. Throws a `TypeError` if an option is wrong.
 */
export function acp(agent: AcpAgent): Harness {
  checkAgent(agent);
  const { name, command, login, efforts = [], resumes = true } = agent;
  const { install = `the instructions that come with ${name}` } = agent;

  async function detect(env: Environment): Promise<Detection> {
    const detection = await detectCli({ names: [command], install }, env);
    return detection.found && login ? { ...detection, login } : detection;
  }

  return {
    name,
    efforts,
    resumes,
    switches: resumes,
    asksPermission: true,
    loadsMcp: true,
    detect,
    async open(options) {
      const executable = await requireCli(command, detect(options.env));
      // Every command loads awf.config.ts, so only a run that opens this agent pays for the SDK.
      const { openSession } = await import("./session.ts");
      return openSession(agent, executable, options);
    },
  };
}
