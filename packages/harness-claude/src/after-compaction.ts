import type { JsonObject } from "@awf/harness";

/**
 * Splits a text into parts, because claude shows its model only a preview of a hook's output over
 * 10,000 characters. A part ends at a line break if it can, or else after a word, and never within
 * a surrogate pair.
 */
const PART = /.{1,9000}$|.{8000,9000}\n|.{8000,9000}\s|.{1,9000}(?![\udc00-\udfff])/gs;

/** One `SessionStart` hook is registered for each part, so that long instructions arrive whole. */
export const PARTS: readonly number[] = [0, 1, 2, 3, 4, 5, 6, 7];

/** What the hook for `part` prints after a compaction. The last part takes all that is left. */
export function afterCompactionOutput(
  text: string | undefined,
  part: number,
  hookInput: JsonObject,
): JsonObject {
  const parts = (text ?? "").toWellFormed().match(PART) ?? [];
  const words = parts.slice(part, part === PARTS.at(-1) ? undefined : part + 1).join("");
  // A subagent that compacts its own conversation must not take on the agent's task.
  if (words === "" || hookInput.agent_id) return {};
  const count = Math.min(parts.length, PARTS.length);
  const additionalContext = count > 1 ? `(Part ${part + 1} of ${count})\n${words}` : words;
  return { hookSpecificOutput: { hookEventName: "SessionStart", additionalContext } };
}
