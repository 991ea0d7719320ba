import { followWaits } from "./waits.ts";

/** What went wrong in a conversation. Judged from entries and turns, without the rules' own state. */
export function violations({ entries, ending, acknowledged, turns, faults }) {
  const of = (type) => entries.filter((entry) => entry.type === type);
  const found = [...faults];
  const check = (holds, violation) => holds || found.push(violation);
  const messages = of("message");

  check(ending.outcome === "completed", `the run ended ${ending.outcome}: ${ending.reason}`);
  for (const { why } of of("held")) found.push(`the run was held: ${why}`);
  for (const text of acknowledged) {
    check(
      messages.filter((sent) => sent.text === text).length === 1,
      `${text} was not recorded once`,
    );
  }

  const delivered = deliveries(entries, turns);
  const undelivered = of("undelivered")
    .filter(({ kept }) => !kept)
    .map(({ id }) => id);
  const lastOnRoute = new Map();
  for (const { id, from, to, participant } of messages.filter(
    (sent) => sent.to !== sent.participant,
  )) {
    const fates = [...delivered, ...undelivered].filter((other) => other === id).length;
    check(
      fates === 1,
      `${id} to ${to} was ${fates === 0 ? "lost" : "doubled"} (${participant ?? "agents"})`,
    );
    const place = delivered.indexOf(id);
    if (place < 0) continue;
    check(place > (lastOnRoute.get(`${from} ${to}`) ?? -1), `${id} came out of order`);
    lastOnRoute.set(`${from} ${to}`, place);
  }

  for (const { id } of messages.filter(({ asks }) => asks)) {
    const ends = entries.filter((entry) => endedBy(entry) === id).length;
    check(ends === 1, `question ${id} ended ${ends} times`);
  }
  found.push(...followWaits(entries, turns).faults);
  return [...found, ...deadlocks(entries), ...overruns(entries), ...reruns(entries)];
}

/** What must be in the record exactly as often as in a run that never crashed. */
export function deeds({ entries }) {
  const once = [
    "message",
    "post",
    "result-accepted",
    "step-ended",
    "event",
    "race-won",
    "timer-set",
    "route-opened",
    "stage-ended",
  ];
  return entries
    .filter(({ type }) => once.includes(type))
    .map(({ type, text, step, agent }) => [type, text ?? step ?? agent].join(" "))
    .sort();
}

function endedBy(entry) {
  return entry.type === "question-expired" ? entry.id : entry.answers;
}

/**
 * The ids that reached a model, in order. A turn that was cut short delivers nothing, unless it got
 * as far as a result.
 */
function deliveries(entries, turns) {
  const shown = new Map();
  const take = (agent) => {
    const ids = shown.get(agent) ?? [];
    shown.delete(agent);
    return ids;
  };
  return entries.flatMap(({ type, agent, turn, carries, heard, cut }) => {
    if (type === "turn-started")
      shown.set(agent, turns.find(({ id }) => id === turn)?.messages ?? []);
    if (type === "messages-shown") shown.set(agent, [...(shown.get(agent) ?? []), ...carries]);
    return type === "result-accepted" || (type === "turn-ended" && heard && !cut)
      ? take(agent)
      : [];
  });
}

/** No harness turn may start for a step that has its answer, unless a check has withdrawn that. */
function reruns(entries) {
  const steps = new Map();
  const answered = new Set();
  return entries.flatMap(({ type, agent, task, result }) => {
    if (type === "operation-started") steps.set(agent, task?.step);
    const step = steps.get(agent);
    if (type === "result-accepted") answered.add(step);
    if (type === "check-ended" && result !== "passed") answered.delete(step);
    return type === "turn-started" && answered.has(step)
      ? [`${step} ran again after its answer`]
      : [];
  });
}

/** A timeout would hide a deadlock, so this looks for the circle of waits itself. */
function deadlocks(entries) {
  const open = new Map();
  const reaches = (from, target, hops) =>
    hops < 9 &&
    [...open.values()].some(
      (ask) => ask.from === from && (ask.to === target || reaches(ask.to, target, hops + 1)),
    );
  return entries.flatMap((entry) => {
    open.delete(endedBy(entry));
    if (!entry.asks || entry.participant) return [];
    open.set(entry.id, entry);
    return reaches(entry.from, entry.from, 0)
      ? [`question ${entry.id} closed a circle of waits`]
      : [];
  });
}

function overruns(entries) {
  const room = new Map();
  const keyOf = ({ from, to }) => [from, to].sort().join();
  return entries.flatMap((entry) => {
    if (entry.type === "route-opened") room.set(keyOf(entry.grant), entry.grant.maxMessages);
    if (entry.type === "route-closed") room.delete(keyOf(entry.grant));
    if (entry.type !== "message") return [];
    room.set(keyOf(entry), room.get(keyOf(entry)) - 1);
    return room.get(keyOf(entry)) >= 0 ? [] : [`${entry.id} had no room on an open route`];
  });
}
