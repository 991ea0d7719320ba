import { splitQualified } from "@awf/core/internal";

export const SEVERAL_WAITS = {
  mixed: "an agent and a person were asked at once",
  early: "an answer started a turn while another question was open",
  joined: "two answers shared a turn",
  expired: "one of several questions expired",
  result: "a result came with several questions open",
  parked: "the run parked with several open",
  interrupted: "the run crashed with several open",
};

/** Follows each operation's questions through the entries: the rules broken, and the cases met. */
export function followWaits(entries, turns) {
  const faults = [];
  const reached = new Set();
  /** By agent: the questions of its operation that are open, and the answers that it has not had. */
  const agents = new Map();
  for (const entry of entries) {
    const { type, agent: key } = entry;
    const agent = agents.get(key);
    if (type === "operation-started") agents.set(key, { open: new Map(), unread: new Set() });
    if (type === "operation-ended") agents.delete(key);

    if (type === "question-expired") {
      const asker = agents.get(entry.from);
      if (asker?.open.delete(entry.id) && asker.open.size > 0 && entry.reason === "timeout")
        reached.add(SEVERAL_WAITS.expired);
    }
    if (type === "message") {
      const recipient = agents.get(entry.to);
      if (recipient?.open.delete(entry.answers)) recipient.unread.add(entry.id);
    }
    if (type === "message" && entry.asks) {
      const { open } = agents.get(entry.from);
      const others = [...open.values()];
      if (others.some(({ to }) => to === entry.to))
        faults.push(`${entry.id} was a second open question to ${entry.to}`);
      if (others.some(({ participant }) => !participant !== !entry.participant))
        reached.add(SEVERAL_WAITS.mixed);
      open.set(entry.id, entry);
    }
    if (type === "turn-started" || type === "messages-shown") {
      const answers = entry.carries.filter((id) => agent.unread.delete(id)).length;
      if (type === "turn-started" && answers > 1) reached.add(SEVERAL_WAITS.joined);
      if (type === "turn-started" && answers > 0 && agent.open.size > 0)
        reached.add(SEVERAL_WAITS.early);
    }
    if (type === "turn-started") {
      const told = turns.find(({ id }) => id === entry.turn)?.awaits;
      const open = [...agent.open.values()].map(({ to }) => splitQualified(to).name);
      if (told && told.join() !== open.join())
        faults.push(`${entry.turn} was told that it waits for [${told}], and not for [${open}]`);
    }
    if (type === "result-accepted" && agent.open.size > 1) reached.add(SEVERAL_WAITS.result);

    const outcome = type === "attempt-ended" && entry.ending.outcome;
    if (outcome !== "parked" && outcome !== "interrupted") continue;
    for (const [name, { open, unread }] of agents) {
      if (open.size > 1) reached.add(SEVERAL_WAITS[outcome]);
      if (outcome === "parked" && unread.size > 0)
        faults.push(`the run parked, though ${name} had the answer ${[...unread]} to read`);
    }
  }
  return { faults, reached };
}
