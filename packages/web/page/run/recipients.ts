import type { Entry } from "@awf/client";

export type Recipient = { readonly label: string } & (
  | { readonly kind: "agent"; readonly agent: string; readonly as: string }
  | { readonly kind: "code" | "event"; readonly event: string }
);

/** Whom to offer a message to. Only a suggestion: the run's rules decide when it is sent. */
export function recipientsOf(entries: readonly Entry[]): Recipient[] {
  const routes = new Map<string, { agent: string; as: string }>();
  const participants = new Set<string>();
  let events: string[] = [];
  for (const entry of entries) {
    if (entry.type === "created" || entry.type === "attempt-started") {
      events = Object.keys(entry.launch.events ?? {});
    } else if (entry.type === "attempt-ended") {
      if (["completed", "cancelled"].includes(entry.ending.outcome)) events = [];
    } else if (entry.type === "participant-connected") {
      participants.add(entry.participant);
    } else if (entry.type === "route-opened" || entry.type === "route-closed") {
      const { from, to, both, participant } = entry.grant;
      if (!participant) continue;
      const route = { agent: from === participant.key ? to : from, as: participant.key };
      const key = `${route.agent} ${route.as}`;
      if (entry.type === "route-opened" && (both || from === route.as)) routes.set(key, route);
      else routes.delete(key);
    }
  }

  const speakingAs = (key: string) => (participants.size > 1 ? `, as ${key}` : "");
  const agents = [...routes.values()].map(
    (route): Recipient => ({ kind: "agent", label: route.agent + speakingAs(route.as), ...route }),
  );
  const code = events.map((event): Recipient => {
    const key = /^(.+):reply$/.exec(event)?.[1];
    return key && participants.has(key)
      ? { kind: "code", label: `the code${speakingAs(key)}`, event }
      : { kind: "event", label: `the code: event ${event}`, event };
  });
  return [...agents, ...code.sort((a, b) => a.kind.localeCompare(b.kind))];
}
