import {
  type Answer,
  asArray,
  asNumber,
  asObject,
  asString,
  type JsonObject,
  parseJsonLine,
  type Question,
  type TurnEvent,
} from "@awf/harness";
import { NOBODY_ANSWERED } from "@awf/harness/internal";
import { ALLOWED, QUESTIONS_DIALOG, WRITE_DIALOG } from "./extension.ts";
import { forbiddenTarget, type Workspace } from "./writable.ts";

/** A request for a response, from awf's extension or from one of the user's. */
export interface Dialog {
  readonly id: string;
  /** Absent for what needs nobody's permission. */
  readonly event?: Extract<TurnEvent, { id: string }>;
  /** When the extension stops waiting, on the clock of `performance.now()`. */
  readonly expiresAt?: number;
  response(answer: Answer): JsonObject;
}

export const CANCELLED: JsonObject = { cancelled: true };

export function dialogOf(request: JsonObject, workspace: Workspace): Dialog | undefined {
  const id = asString(request.id);
  if (request.type !== "extension_ui_request" || id === undefined) return undefined;
  const relayed = parseJsonLine(asString(request.placeholder) ?? "") ?? {};
  if (request.title === QUESTIONS_DIALOG) return questionsDialog(id, relayed);
  if (request.title === WRITE_DIALOG) return writeDialog(id, relayed, workspace);
  const dialog = foreignDialog(id, request, workspace);
  const timeout = asNumber(request.timeout);
  return dialog && timeout ? { ...dialog, expiresAt: performance.now() + timeout } : dialog;
}

export function isOurDialog({ title }: JsonObject): boolean {
  return title === QUESTIONS_DIALOG || title === WRITE_DIALOG;
}

/** The words of one of the user's own extensions, in a request to show a dialog. */
export function dialogText({ title, message, prefill }: JsonObject): string {
  return strings([title, message, prefill]).filter(Boolean).join("\n");
}

function isAllowed(tool: string, { permissions }: Workspace): boolean {
  return permissions.level === "workspace" && (permissions.allow?.includes(tool) ?? false);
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
  const target = !isAllowed(tool, workspace) && forbiddenTarget(String(call.path), workspace);
  return {
    id,
    ...(target && { event: { kind: "permission", id, tool, text: `${tool} ${target}` } }),
    response(answer) {
      if (answer.kind === "allow") return { value: ALLOWED };
      return answer.kind === "decline" ? { value: answer.message } : CANCELLED;
    },
  };
}

function foreignDialog(id: string, request: JsonObject, workspace: Workspace): Dialog | undefined {
  const text = dialogText(request);
  if (request.method === "confirm") {
    const tool = "extension";
    return {
      id,
      ...(!isAllowed(tool, workspace) && { event: { kind: "permission", id, tool, text } }),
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
