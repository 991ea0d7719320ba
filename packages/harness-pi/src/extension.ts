import type { Permissions } from "@awf/harness";

export const QUESTION_TOOL = "ask_user";

/** The titles of the extension's dialogs, whose placeholders hold JSON. */
export const QUESTIONS_DIALOG = "awf:questions";
export const WRITE_DIALOG = "awf:write";

/** The one answer to `WRITE_DIALOG` that lets the call run. Any other is the reason for refusing. */
export const ALLOWED = "awf:allowed";

/** The extension's event for an `errorMessage` of a kind that pi retries. */
export const TRANSIENT_ERROR = "transient_error";

/** Headless, the extension sends an event of its own as the text of a status with this key. */
export const EVENT_STATUS = "awf:event";

/** Comes before the words of a dialog that was dismissed. */
export const UNANSWERED = "An extension asked outside a turn, and got no answer: ";

const TOOL = {
  name: QUESTION_TOOL,
  label: "Ask the user",
  description:
    "Ask your user one or more questions, and wait for the answers. Use it for a decision or a " +
    "fact that you cannot work out yourself. An answer may be none of the options.",
  promptSnippet: "Ask your user questions and wait for the answers",
  executionMode: "sequential",
  parameters: {
    type: "object",
    required: ["questions"],
    properties: {
      questions: {
        type: "array",
        minItems: 1,
        items: {
          type: "object",
          required: ["question"],
          properties: {
            question: { type: "string", minLength: 1, description: "Complete in itself" },
            options: { type: "array", items: { type: "string" }, description: "Likely answers" },
          },
        },
      },
    },
  },
};

const ASK = `
  pi.registerTool({
    ...${JSON.stringify(TOOL)},
    async execute(_id, { questions }, signal, _onUpdate, { ui }) {
      const text = await relay(ui, "${QUESTIONS_DIALOG}", { questions }, signal);
      return { content: [{ type: "text", text: text ?? "Nobody answered." }], details: {} };
    },
  });`;

const GUARD_WRITES = `
  pi.on("tool_call", async ({ toolName: tool, input }, { ui, signal }) => {
    if (tool !== "write" && tool !== "edit") return;
    const answer = await relay(ui, "${WRITE_DIALOG}", { tool, path: input.path }, signal);
    if (answer !== "${ALLOWED}") return { block: true, reason: answer ?? "Nobody allowed it." };
  });`;

/**
 * Reports the errors that pi would retry, by calling the rule behind pi's `auto_retry_*` events.
 * Those events do not reach a pane, and are not sent when the user has turned retries off.
 */
const JUDGE_ERRORS = `
  function judge(message, { ui }) {
    if (message.stopReason !== "error" || !message.errorMessage) return;
    if (ai.isContextOverflow?.(message) || !ai.isRetryableAssistantError?.(message)) return;
    tell({ type: "${TRANSIENT_ERROR}", errorMessage: message.errorMessage }, ui);
  }
  pi.on("message_end", ({ message }, context) => judge(message, context));
  pi.on("session_compact_failed", ({ errorMessage }, context) =>
    judge({ stopReason: "error", errorMessage }, context),
  );`;

/**
 * Dismisses dialogs until the extensions have started. pi reads no answer before then, and would
 * hang.
 */
const HEADLESS_PRELUDE = `
  const relay = (ui, title, call, signal) => ui.input(title, JSON.stringify(call), { signal });
  const tell = (event, ui) => ui.setStatus("${EVENT_STATUS}", JSON.stringify(event));

  let dialogs;
  pi.on("session_start", (_, { ui }) => {
    const { select, confirm, input, editor } = ui;
    dialogs = { select, confirm, input, editor };
    for (const name in dialogs) {
      ui[name] = async (title) => {
        ui.notify("${UNANSWERED}" + title, "warning");
        return name === "confirm" ? false : undefined;
      };
    }
  });
  pi.on("resources_discover", (_, { ui }) => void Object.assign(ui, dialogs));`;

/**
 * The source of awf's extension, which adds the question tool and permission prompts that pi lacks.
 * `prelude` defines `relay`, which sends a dialog to awf, and `tell`, which sends an event. `more`
 * holds further parts of the body. The source is a string, and not a file, so that it survives
 * bundling.
 */
export function extensionSource(
  { level }: Permissions,
  more: readonly string[],
  prelude: string = HEADLESS_PRELUDE,
): string {
  const guard = level === "full" ? "" : GUARD_WRITES;
  const parts = [prelude, ASK, guard, JUDGE_ERRORS, ...more];
  return `import * as fs from "node:fs";
import * as ai from "@earendil-works/pi-ai";
export default function (pi) {${parts.join("")}\n}\n`;
}
