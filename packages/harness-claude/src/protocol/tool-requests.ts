import {
  type Answer,
  asArray,
  asObject,
  asString,
  type JsonObject,
  type Question,
  type TurnEvent,
} from "@awf/harness";
import { NOBODY_ANSWERED, stableJson } from "@awf/harness/internal";

export const QUESTION_TOOL = "AskUserQuestion";

/**
 * The event for a `can_use_tool` request, which claude sends for both questions and permissions.
 */
export function requestEvent(id: string, request: JsonObject): Extract<TurnEvent, { id: string }> {
  const tool = asString(request.tool_name) ?? "tool";
  const input = asObject(request.input) ?? {};
  return tool === QUESTION_TOOL
    ? { kind: "question", id, questions: questionsIn(input).map(questionOf) }
    : { kind: "permission", id, tool, text: callText(tool, input) };
}

/** `answer` in claude's terms. Only `allow` lets a tool run. */
export function decisionOn(request: JsonObject, answer: Answer): JsonObject {
  if (answer.kind === "decline") return { behavior: "deny", message: answer.message };
  const input = asObject(request.input) ?? {};
  if (request.tool_name === QUESTION_TOOL) {
    const answers = answersByText(input, answer.kind === "answers" ? answer.answers : []);
    return { behavior: "allow", updatedInput: { ...input, answers } };
  }
  return answer.kind === "allow"
    ? { behavior: "allow", updatedInput: input }
    : { behavior: "deny", message: "This was not allowed." };
}

function questionsIn(input: JsonObject): JsonObject[] {
  return asArray(input.questions).map((question) => asObject(question) ?? {});
}

function questionOf({ question, options, multiSelect }: JsonObject): Question {
  const text = asString(question) ?? "";
  return {
    text: multiSelect ? `${text} (one or more, separated by commas)` : text,
    options: asArray(options).flatMap((option) => asString(asObject(option)?.label) ?? []),
  };
}

/**
 * claude tells the model when no question was answered, but says nothing about one missing answer.
 */
function answersByText(input: JsonObject, answers: readonly (string | null)[]): JsonObject {
  if (answers.every((answer) => answer === null)) return {};
  return Object.fromEntries(
    questionsIn(input).map(({ question }, index) => [question, answers[index] ?? NOBODY_ANSWERED]),
  );
}

/** Leaves out what a model varies when it repeats a call: key order, and a command's caption. */
function callText(tool: string, input: JsonObject): string {
  const incidental = tool === "Bash" ? ["description", "timeout"] : [];
  const fields = Object.entries(input).filter(([name]) => !incidental.includes(name));
  if (tool === "Bash" && fields.length === 1 && typeof input.command === "string") {
    return input.command;
  }
  return stableJson(Object.fromEntries(fields));
}
