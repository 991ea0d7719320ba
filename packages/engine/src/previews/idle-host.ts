import { AwfError, type RunState } from "@awf/core";
import type { AgentHost } from "../hosting/host.ts";

/**
 * A host for previews. It opens each agent on its recorded runtime, and refuses to start a session.
 */
export function idleHost({ agents }: RunState): AgentHost {
  const nothing = async (): Promise<void> => undefined;
  const refuse = (): Promise<never> =>
    Promise.reject(new AwfError("internal-error", "A preview must not start an agent."));
  return {
    close: nothing,
    open: async ({ key }) => ({
      runtime: agents.get(key)?.runtime ?? { harness: "preview", resumes: true },
      traits: { asksPermission: true, loadsSkills: true },
      session: refuse,
      fork: refuse,
      set: nothing,
      release: nothing,
      rest: nothing,
      close: nothing,
    }),
  };
}
