import { AwfError } from "@awf/core";
import { listSchedules, removeSchedule } from "@awf/runner/internal/schedules";
import { type Call, kebabCase } from "../command-line/command.ts";
import { placeToList } from "../place/subfolder.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { scheduleLines } from "../terminal/schedule-lines.ts";
import type { AddOptions } from "./schedule-add.ts";

interface ScheduleOptions extends Partial<Omit<AddOptions, "file">> {
  readonly action: string;
  /** The file to add, or the name to remove. */
  readonly target?: string;
}

export async function schedule(
  { action, target, ...options }: ScheduleOptions,
  call: Call,
): Promise<number> {
  const { cwd, runRoot, json, ...ofAdd } = options;
  if (action === "add") {
    const { cron } = options;
    if (target === undefined || cron === undefined)
      throw misuse("Give a file and a time, as in `awf schedule add flow.ts --cron '0 2 * * *'`.");
    return (await import("./schedule-add.ts")).add({ ...options, file: target, cron }, call);
  }
  const [stray] = [...Object.keys(ofAdd).map((key) => `--${kebabCase(key)}`), ...call.passedOn];
  if (stray) throw misuse(`${stray} goes with \`awf schedule add\`.`);

  if (action === "remove") {
    if (target === undefined) throw misuse("Name the schedule. `awf schedule list` shows them.");
    await removeSchedule(placeToList(options), target);
    if (json) stdout.json([{ v: 1, name: target, removed: true }]);
    else stdout.lines([`✓ removed the schedule ${target}`]);
    return 0;
  }

  if (target !== undefined) throw misuse("`awf schedule list` takes no argument.");
  const schedules = await listSchedules(placeToList(options));
  if (json) stdout.json(schedules.map((each) => ({ v: 1, ...each })));
  else if (schedules.length > 0) stdout.lines(schedules.flatMap(scheduleLines));
  else stderr.lines(["No schedules here. `awf schedule add` makes one."]);
  return 0;
}

function misuse(message: string): AwfError {
  return new AwfError("usage", message);
}
