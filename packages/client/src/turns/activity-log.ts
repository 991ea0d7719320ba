import { appendFileSync, createReadStream, mkdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathSegmentOf } from "@awf/core/internal";

/** One thing that an agent said, thought or ran, in the same form for every harness. */
export interface Activity {
  /** Whether this is the agent's words, its reasoning or a tool call. */
  readonly kind: "text" | "reasoning" | "tool";
  /** The words, or a description of the tool call. */
  readonly text: string;
  /** When it happened, in milliseconds since the epoch. */
  readonly at: number;
  /** The number of the agent's turn. awf 0.0.0 did not write it. */
  readonly turn?: number;
}

function fileOf(runFolder: string, agent: string): string {
  return join(runFolder, "activity", `${pathSegmentOf(agent)}.jsonl`);
}

export function logActivity(
  runFolder: string,
  agent: string,
  activity: Omit<Activity, "at">,
): void {
  try {
    mkdirSync(join(runFolder, "activity"), { recursive: true });
    const line = JSON.stringify({ at: Date.now(), ...activity });
    appendFileSync(fileOf(runFolder, agent), `${line}\n`, { mode: 0o600 });
  } catch {
    // A log line is not worth failing a turn. The raw transcript, on the same disk, warns of the
    // gap.
  }
}

/** Returns a function that reads the activity written since its last call, filtered by `wanted`. */
export function activityReader(
  runFolder: string,
  agent: string,
  wanted: (activity: Activity) => boolean = () => true,
): () => Promise<Activity[]> {
  let start = 0;
  return async () => {
    const found: Activity[] = [];
    const input = createReadStream(fileOf(runFolder, agent), { start });
    try {
      for await (const line of createInterface({ input })) {
        const activity = parsed(line);
        if (activity && wanted(activity)) found.push(activity);
      }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    }
    start += input.bytesRead;
    return found;
  };
}

/** A kill or a full disk may have left half a line. */
function parsed(line: string): Activity | undefined {
  try {
    const activity = JSON.parse(line);
    return typeof activity.text === "string" ? activity : undefined;
  } catch {
    return undefined;
  }
}
