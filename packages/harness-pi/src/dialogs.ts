import {
  type Answer,
  asArray,
  asObject,
  asString,
  type JsonObject,
  parseJsonLine,
  type Question,
  type TurnEvent,
} from "@awf/harness";
import { ALLOWED, QUESTIONS_DIALOG, WRITE_DIALOG } from "./extension.ts";
import { forbiddenTarget, type Workspace } from "./writable.ts";

/** An extension waits for a response: ours, or one of the user's own. */
export interface Dialog {
  readonly id: string;
  /** Absent for a write that needs nobody's permission. */
  readonly event?: Extract<TurnEvent, { id: string }>;
  response(answer: Answer): JsonObject;
}

export const CANCELLED: JsonObject = { cancelled: true };

const NOBODY_ANSWERED = "(Nobody answered this question. Go on with your own best judgement.)";

export function dialogOf(request: JsonObject, workspace: Workspace): Dialog | undefined {
  const id = asString(request.id);
  if (request.type !== "extension_ui_request" || id === undefined) return undefined;
  const relayed = parseJsonLine(asString(request.placeholder) ?? "") ?? {};
  if (request.title === QUESTIONS_DIALOG) return questionsDialog(id, relayed);
  if (request.title === WRITE_DIALOG) return writeDialog(id, relayed, workspace);
  return foreignDialog(id, request);
}

function questionsDialog(id: string, call: JsonObject): Dialog {
  const questions = asArray(call.questions)
    .map(asObject)
    .map((asked) => question(asString(asked?.question) ?? "", asked?.options));
  return {
    id,
    event: { kind: "question", id, questions },
    response(answer) {
      if (answer.kind === "decline") return { value: answer.message };
      const answers = answer.kind === "answers" ? answer.answers : [];
      const pairs = questions.map(({ text }, at) => `${text}\n${answers[at] ?? NOBODY_ANSWERED}`);
      return { value: pairs.join("\n\n") };
    },
  };
}

function writeDialog(id: string, call: JsonObject, workspace: Workspace): Dialog {
  const tool = String(call.tool);
  const target = forbiddenTarget(String(call.path), workspace);
  return {
    id,
    ...(target && { event: { kind: "permission", id, tool, text: `${tool} ${target}` } }),
    response(answer) {
      if (answer.kind === "allow") return { value: ALLOWED };
      return answer.kind === "decline" ? { value: answer.message } : CANCELLED;
    },
  };
}

function foreignDialog(id: string, request: JsonObject): Dialog | undefined {
  const text = strings([request.title, request.message, request.prefill]).join("\n");
  if (request.method === "confirm") {
    return {
      id,
      event: { kind: "permission", id, tool: "extension", text },
      response: ({ kind }) => ({ confirmed: kind === "allow" }),
    };
  }
  // The other methods only show something.
  if (!["select", "input", "editor"].includes(String(request.method))) return undefined;
  return {
    id,
    event: { kind: "question", id, questions: [question(text, request.options)] },
    response(answer) {
      const value = answer.kind === "answers" ? answer.answers[0] : undefined;
      return typeof value === "string" ? { value } : CANCELLED;
    },
  };
}

function question(text: string, options: unknown): Question {
  return { text, options: strings(asArray(options)) };
}

function strings(values: readonly unknown[]): string[] {
  return values.flatMap((value) => asString(value) ?? []);
}
