import { appendFileSync, createReadStream, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { ActivityListener } from "@awf/engine";
import { parseJsonLine, readLines } from "@awf/harness";

/** What an agent said or ran: its transcript in the same words for every harness. */
export type LoggedActivity = Parameters<ActivityListener>[1] & { readonly at: number };

function fileOf(runFolder: string, agent: string): string {
  return join(runFolder, "activity", `${agent}.jsonl`);
}

export function activityWriter(runFolder: string): ActivityListener {
  return (agent, activity) => {
    try {
      mkdirSync(join(runFolder, "activity"), { recursive: true });
      const line = JSON.stringify({ at: Date.now(), ...activity });
      appendFileSync(fileOf(runFolder, agent), `${line}\n`, { mode: 0o600 });
    } catch {
      // Not worth a turn. The raw transcript, which shares its disk, warns of the gap.
    }
  };
}

/** Each call gives what has been written since the last. */
export function activityReader(runFolder: string, agent: string): () => Promise<LoggedActivity[]> {
  let start = 0;
  return async () => {
    const found: LoggedActivity[] = [];
    const stream = createReadStream(fileOf(runFolder, agent), { start });
    try {
      for await (const line of readLines(stream)) {
        const activity = parseJsonLine(line);
        if (activity) found.push(activity as unknown as LoggedActivity);
      }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    }
    start += stream.bytesRead;
    return found;
  };
}
