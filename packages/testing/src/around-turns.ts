import type { AgentDriver, AgentHost, TurnRequest } from "@awf/engine";
import type { TurnEvent } from "@awf/harness";

type Session = Awaited<ReturnType<AgentDriver["session"]>>;

/** Wraps `host`, so that `turn` intercepts each turn of its sessions. */
export function aroundTurns(
  host: AgentHost,
  turn: (request: TurnRequest, session: Session, agent: string) => AsyncIterable<TurnEvent>,
): AgentHost {
  return {
    maxAgents: host.maxAgents,
    close: () => host.close(),
    async open(agent) {
      const driver = await host.open(agent);
      return {
        ...driver,
        async session(...given) {
          const session = await driver.session(...given);
          // Not a copy, since a session's `ref` may be a getter.
          return Object.assign(Object.create(session), {
            turn: (request: TurnRequest) => turn(request, session, agent.key),
          });
        },
      };
    },
  };
}
