import type { Entry } from "@awf/client";
import { replierOf } from "@awf/client/internal/wording";

/** `key` is unique, and stays the same when the label changes. */
export type Recipient = { readonly key: string; readonly label: string } & (
  | { readonly kind: "agent"; readonly agent: string; readonly as: string }
  | { readonly kind: "code"; readonly event: string }
  | { readonly kind: "event"; readonly event: string; readonly schema: unknown }
);

/** The recipients to offer. The list is only a guess: the server decides when a message is sent. */
export function recipientsOf(entries: readonly Entry[]): Recipient[] {
  const routes = new Map<string, { agent: string; as: string }>();
  const participants = new Set<string>();
  let events: [name: string, schema: unknown][] = [];
  for (const entry of entries) {
    if (entry.type === "created" || entry.type === "attempt-started") {
      events = Object.entries(entry.launch.events ?? {});
    } else if (entry.type === "attempt-ended") {
      if (["completed", "cancelled"].includes(entry.ending.outcome)) events = [];
    } else if (entry.type === "participant-connected") {
      participants.add(entry.participant);
    } else if (entry.type === "route-opened" || entry.type === "route-closed") {
      const { from, to, both, participant } = entry.grant;
      if (!participant) continue;
      const route = { agent: from === participant.key ? to : from, as: participant.key };
      const key = `agent ${route.agent} ${route.as}`;
      if (entry.type === "route-opened" && (both || from === route.as)) routes.set(key, route);
      else routes.delete(key);
    }
  }

  const speakingAs = (key: string) => (participants.size > 1 ? `, as ${key}` : "");
  const agents = [...routes].map(
    ([key, route]): Recipient => ({
      kind: "agent",
      key,
      label: route.agent + speakingAs(route.as),
      ...route,
    }),
  );
  const code = events.map(([event, schema]): Recipient => {
    const key = `event ${event}`;
    const speaker = replierOf(event);
    return speaker && participants.has(speaker) && takesText(schema)
      ? { kind: "code", key, label: `the code${speakingAs(speaker)}`, event }
      : { kind: "event", key, label: `the code: event ${event}`, event, schema };
  });
  return [...agents, ...code.sort((a, b) => a.kind.localeCompare(b.kind))];
}

/** A workflow may declare a reply that needs more than a text. */
function takesText(schema: unknown): boolean {
  const { required = [] } = Object(schema) as { required?: string[] };
  return required.every((name) => name === "text");
}
