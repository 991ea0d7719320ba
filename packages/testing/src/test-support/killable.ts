const never = () => new Promise(() => {});

/**
 * `process`, killed at the first point where `dies(point)` says so. As after `kill -9` it simply
 * freezes: nothing more reaches it or leaves it. Its death is noticed `downtime` later.
 */
export function killable({ store, clock, host }, dies, downtime = 0) {
  let dead = false;
  let notice = () => undefined;
  const died = new Promise((resolve) => {
    notice = resolve;
  });
  const cancels = new Set();
  const whileAlive = (cancel) => {
    if (dead) cancel();
    else cancels.add(cancel);
    return cancel;
  };
  const deadAt = (point) => {
    if (!dead && dies(point)) {
      dead = true;
      for (const cancel of cancels) cancel();
      void host.close();
      clock.at(clock.now() + downtime, notice);
    }
    return dead;
  };
  const unlessDead = async (call) => {
    const result = dead ? undefined : await call();
    return dead ? never() : result;
  };

  async function* turn(session, request) {
    if (deadAt("before a turn")) await never();
    for await (const event of session.turn(request)) yield dead ? await never() : event;
  }
  async function open(agent) {
    const driver = await host.open({
      ...agent,
      serve: (call) => unlessDead(() => agent.serve(call)),
    });
    const session = async (...given) => {
      if (deadAt("before a session")) await never();
      const opened = await driver.session(...given);
      return Object.assign(Object.create(opened), { turn: (request) => turn(opened, request) });
    };
    return { ...driver, session };
  }

  return {
    died,
    host: { maxAgents: host.maxAgents, open, close: () => host.close() },
    clock: { now: () => clock.now(), at: (time, fire) => whileAlive(clock.at(time, fire)) },
    store: {
      id: store.id,
      watch: (changed) => whileAlive(store.watch(() => dead || changed())),
      read: (ref, after) => unlessDead(() => store.read(ref, after)),
      async append(change) {
        if (deadAt("before an append")) return never();
        const result = await store.append(change);
        return deadAt("after an append") ? never() : result;
      },
    },
  };
}
