import { asArray, asObject, asString, type JsonObject } from "@awf/harness";
import type { Call } from "./connection.ts";

/** The hooks that can stand between a prompt and the model. */
const BEFORE_THE_MODEL: readonly unknown[] = [
  "sessionStart",
  "userPromptSubmit",
  "preCompact",
  "postCompact",
  "preModelRequest",
];

/** Why one of the user's hooks has stopped a prompt, if the notification says that one has. */
export function refusalOf(call: Call): string | undefined {
  const run = finishedHook(call);
  if (!BEFORE_THE_MODEL.includes(run.eventName)) return undefined;
  if (run.status !== "blocked" && run.status !== "stopped") return undefined;
  const event = String(run.eventName).replace(/^./, (letter) => letter.toUpperCase());
  const hook = `The ${event} hook in ${run.sourcePath}`;
  return refusal(hook, entriesOf(run, "feedback", "stop").join("\n"));
}

export function refusal(hook: string, reason: string | undefined): string {
  return `${hook} made codex refuse the prompt: ${reason || "it gave no reason"}`;
}

/** What a hook has for the user to read: its `systemMessage`. */
export function hookMessagesOf(call: Call): string[] {
  return entriesOf(finishedHook(call), "warning").map((text) => `A hook of codex says: ${text}`);
}

function finishedHook({ method, params }: Call): JsonObject {
  return (method === "hook/completed" && asObject(params.run)) || {};
}

function entriesOf(run: JsonObject, ...kinds: readonly unknown[]): string[] {
  return asArray(run.entries)
    .map((entry) => asObject(entry) ?? {})
    .flatMap(({ kind, text }) => (kinds.includes(kind) && asString(text)) || []);
}
