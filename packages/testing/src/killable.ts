import type { Store } from "@awf/core";
import type { AgentDriver, HostedAgent } from "@awf/engine";
import { aroundTurns } from "./around-turns.ts";
import type { Process } from "./attempts.ts";

export type KillPoint =
  "before a session" | "before a turn" | "before an append" | "after an append";

const never = (): Promise<never> => new Promise(() => undefined);

/**
 * Wraps `process`, and kills it at the first point where `dies(point)` is true. As after `kill -9`,
 * nothing more goes in or out. `died` resolves `downtime` later.
 */
export function killable(
  { store, clock, host }: Process,
  dies: (point: KillPoint) => boolean,
  downtime = 0,
): Process {
  let dead = false;
  let notice = (): void => undefined;
  const died = new Promise<void>((resolve) => {
    notice = resolve;
  });
  const cancels = new Set<() => void>();
  const whileAlive = (cancel: () => void): (() => void) => {
    if (dead) cancel();
    else cancels.add(cancel);
    return cancel;
  };
  const deadAt = (point: KillPoint): boolean => {
    if (!dead && dies(point)) {
      dead = true;
      for (const cancel of cancels) cancel();
      void host.close();
      clock.at(clock.now() + downtime, notice);
    }
    return dead;
  };
  const unlessDead = async <Value>(call: () => Promise<Value>): Promise<Value> => {
    const result = await (dead ? never() : call());
    return dead ? never() : result;
  };

  const mortal = aroundTurns(host, async function* (request, session) {
    if (deadAt("before a turn")) await never();
    for await (const event of session.turn(request)) yield dead ? await never() : event;
  });
  async function open(agent: HostedAgent): Promise<AgentDriver> {
    const driver = await mortal.open({
      ...agent,
      serve: (call) => unlessDead(() => agent.serve(call)),
    });
    const session: AgentDriver["session"] = async (...given) => {
      if (deadAt("before a session")) await never();
      return driver.session(...given);
    };
    return { ...driver, session };
  }

  const usedByAttempt: Pick<Store, "id" | "watch" | "read" | "append"> = {
    id: store.id,
    watch: (changed) => whileAlive(store.watch(() => dead || changed())),
    read: (ref, after) => unlessDead(() => store.read(ref, after)),
    async append(change) {
      if (deadAt("before an append")) return never();
      const result = await store.append(change);
      return deadAt("after an append") ? never() : result;
    },
  };
  return {
    died,
    host: { ...mortal, open },
    clock: { now: () => clock.now(), at: (time, fire) => whileAlive(clock.at(time, fire)) },
    store: usedByAttempt as Store,
  };
}
