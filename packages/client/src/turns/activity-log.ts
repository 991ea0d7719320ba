import { appendFileSync, createReadStream, mkdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathSegmentOf } from "@awf/core/internal";

/** What an agent said, thought or ran: its transcript in the same words for every harness. */
export interface Activity {
  readonly kind: "text" | "reasoning" | "tool";
  readonly text: string;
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
    // Not worth a turn. The raw transcript, which shares its disk, warns of the gap.
  }
}

/** Each call gives what has been written since the last, as far as `wanted` accepts it. */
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
