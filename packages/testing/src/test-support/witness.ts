/** `host`, noting in `seen` each turn as a harness would meet it, and each message that `wfa` acknowledged. */
export function witness(host, seen, tamper = (request) => request) {
  const busy = new Set();
  async function* watch(key, session, given) {
    const request = tamper(given);
    if (busy.has(key)) seen.faults.push(`${key} had two turns at once`);
    busy.add(key);
    const { messages, awaits } = request.briefing;
    seen.turns.push({ id: request.id, messages: messages.map(({ id }) => id), awaits });
    yield* session.turn(request);
    busy.delete(key);
  }
  return {
    close: () => host.close(),
    async open(agent) {
      const serve = async (request) => {
        const served = await agent.serve(request);
        if (served.id !== undefined) seen.acknowledged.push(request.call.text);
        return served;
      };
      const driver = await host.open({ ...agent, serve });
      const session = async (...given) => {
        const opened = await driver.session(...given);
        return { ...opened, turn: (request) => watch(agent.key, opened, request) };
      };
      return { ...driver, session };
    },
  };
}
