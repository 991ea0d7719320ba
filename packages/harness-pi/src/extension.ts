import type { Permissions } from "@awf/harness";

export const QUESTION_TOOL = "ask_user";

/** The titles of the extension's dialogs, whose placeholders hold JSON. */
export const QUESTIONS_DIALOG = "awf:questions";
export const WRITE_DIALOG = "awf:write";

/** The one answer to `WRITE_DIALOG` that lets the call run. Any other is the reason for refusing. */
export const ALLOWED = "awf:allowed";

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

const RELAY_AS_DIALOG = `
  const relay = (ui, title, call, signal) => ui.input(title, JSON.stringify(call), { signal });`;

/**
 * pi has no question tool and no permission prompts, so an extension adds both. It only passes
 * them to `relay`, which `prelude` defines. It is text, not a file of this package, so that it
 * survives bundling.
 */
export function extensionSource({ level }: Permissions, prelude: string = RELAY_AS_DIALOG): string {
  const guard = level === "full" ? "" : GUARD_WRITES;
  return `export default function (pi) {${prelude}${ASK}${guard}\n}\n`;
}
