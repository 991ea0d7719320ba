import { type RecordOptions, runs } from "@awf/client";
import { askService } from "@awf/client/internal/service";
import { listSchedules } from "../schedules/list.ts";

const NAMED = 3;

/** For `awf doctor`: says so if something in a record comes due, and no service is running. */
export async function serviceWarnings(place: RecordOptions): Promise<string[]> {
  if (await askService("status", {})) return [];
  const [listed, schedules] = await Promise.all([runs(place), listSchedules(place)]);
  const waiting = [
    ...listed.flatMap(({ ref, dueAt, remote, status }) =>
      dueAt === undefined || remote || status === "running" ? [] : ref,
    ),
    ...schedules.map(({ name }) => `the schedule ${name}`),
  ];
  if (waiting.length === 0) return [];
  const more = waiting.length > NAMED ? ` and ${waiting.length - NAMED} more` : "";
  return [
    `The service is not running, so only \`awf tick\` will start ${waiting.slice(0, NAMED).join(", ")}${more} when due. Start the service with \`awf service install\`.`,
  ];
}
