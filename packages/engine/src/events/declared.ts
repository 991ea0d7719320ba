import { AwfError, type Json, type Launch, type RunEvent } from "@awf/core";
import { nestingProblem } from "@awf/core/internal";
import type { AnyEventSchemas, AnyWorkflow, WorkflowEvent } from "@awf/workflow";
import { checkSchema, jsonSchemaOf, type Parsed, parseStored } from "../schemas/schema.ts";

type Declaring = Pick<AnyWorkflow, "meta" | "events" | "starts">;

export function checkEvents({ events = {}, starts = [] }: Declaring): void {
  for (const [name, schema] of Object.entries(events)) checkSchema(`The event "${name}"`, schema);
  const unknown = starts.find((name) => !Object.hasOwn(events, name));
  if (unknown !== undefined) {
    throw new AwfError("usage", `\`starts\` names "${unknown}", which is not in \`events\`.`);
  }
}

/** Adds the workflow's version and event schemas to `launch`, for the record. */
export function launchOf(
  { meta, events }: Declaring,
  launch: Omit<Launch, "version" | "events">,
): Launch {
  const described = Object.entries(events ?? {}).map(([name, schema]) => [
    name,
    jsonSchemaOf(schema),
  ]);
  return { ...launch, version: meta.version, events: events && Object.fromEntries(described) };
}

export function mayStart({ events = {}, starts }: Declaring, name: string): boolean {
  return Object.hasOwn(events, name) && (starts?.includes(name) ?? true);
}

/** Why the workflow refuses this event, or nothing if it accepts the event. */
export async function eventProblem(
  { meta, events = {} }: Declaring,
  name: string,
  data: Json,
): Promise<string | undefined> {
  if (!Object.hasOwn(events, name)) {
    return `${meta.name} declares no event "${name}". It declares: ${Object.keys(events).join(", ") || "none"}.`;
  }
  const deep = nestingProblem("The event's data", data);
  if (deep) return deep;
  const parsed = await parseData(events, name, data);
  return parsed.ok
    ? undefined
    : `The data does not fit the event "${name}": ${parsed.problems.join("; ")}`;
}

/** The event as the code gets it, or the reason why the current schemas refuse it. */
export async function readEvent(
  events: AnyEventSchemas,
  { item: _item, ...event }: RunEvent,
): Promise<WorkflowEvent<AnyEventSchemas> | string> {
  const parsed = await parseData(events, event.name, event.data);
  return parsed.ok ? { ...event, data: parsed.value } : parsed.problems.join("; ");
}

async function parseData(events: AnyEventSchemas, name: string, data: Json): Promise<Parsed> {
  const schema = Object.hasOwn(events, name) ? events[name] : undefined;
  return schema
    ? parseStored(schema, "Its data", data)
    : { ok: false, problems: ["it is no longer declared"] };
}
