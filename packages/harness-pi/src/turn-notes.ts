import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { TurnOptions } from "@awf/harness";
import { writePrivateFile } from "@awf/harness/internal";

/**
 * Passes a turn's options to awf's extension, in a file that the extension reads with the next
 * prompt.
 */
export interface TurnNotes {
  /** The part of the extension that acts on them. */
  readonly source: string;
  /** Throws if the file cannot be written. */
  leave(options: TurnOptions): void;
}

export function turnNotes(scratch: string): TurnNotes {
  const file = join(scratch, `turn-${randomUUID()}.json`);
  return {
    source: takeNotes(file) + REMIND_AFTER_COMPACTION,
    leave({ images = [], afterCompaction }) {
      writePrivateFile(file, JSON.stringify({ images, afterCompaction }));
    },
  };
}

/** pi reads the images itself, so a sandboxed agent gets none that it could not read. */
function takeNotes(file: string): string {
  return `
  const notesFile = ${JSON.stringify(file)};
  let afterCompaction;
  pi.on("input", ({ text, images = [] }, { ui }) => {
    if (!fs.existsSync(notesFile)) return;
    const notes = JSON.parse(fs.readFileSync(notesFile, "utf8"));
    fs.rmSync(notesFile);
    afterCompaction = notes.afterCompaction;
    const attached = notes.images.flatMap(({ path, mediaType }) => {
      try {
        return { type: "image", mimeType: mediaType, data: fs.readFileSync(path, "base64") };
      } catch (error) {
        ui.notify("An image was left out of the prompt: " + error.message, "warning");
        return [];
      }
    });
    if (attached.length > 0) return { action: "transform", text, images: [...images, ...attached] };
  });`;
}

/**
 * Repeats the instructions after a compaction. A queued message could miss the next request, or
 * cost an extra one after the model has finished. So the reminder is saved in the session, and
 * inserted after the summary in each later request.
 */
const REMIND_AFTER_COMPACTION = `
  let justCompacted = false;
  pi.on("session_compact", () => void (justCompacted = true));
  pi.on("agent_settled", () => void ([justCompacted, afterCompaction] = [false, undefined]));
  pi.on("context", ({ messages }, { sessionManager }) => {
    if (justCompacted && afterCompaction) pi.appendEntry("awf-reminder", afterCompaction);
    justCompacted = false;
    const at = messages.findIndex(({ role }) => role === "compactionSummary");
    if (at < 0) return;
    const { type, data } = sessionManager
      .getBranch()
      .findLast(({ type, customType }) => type === "compaction" || customType === "awf-reminder");
    if (type === "compaction") return;
    const content = [{ type: "text", text: data }];
    const reminder = { role: "user", content, timestamp: messages[at].timestamp };
    return { messages: messages.toSpliced(at + 1, 0, reminder) };
  });`;
