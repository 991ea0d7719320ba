import {
  type Answer,
  asArray,
  asObject,
  asString,
  type JsonObject,
  type Question,
} from "@awf/harness";
import { NOBODY_ANSWERED } from "@awf/harness/internal";

/** Reads both `request_user_input`'s request and `request_user_input_async`'s message. */
export function questionsIn(holder: JsonObject): Question[] {
  return fieldsOfQuestions(holder).map(({ question, title, options }) => ({
    text: asString(question ?? title) ?? "",
    options: asArray(options).flatMap(
      (option) => asString(asObject(option)?.label ?? option) ?? [],
    ),
  }));
}

/** The response to `request_user_input`. An empty one would not tell the model why it is empty. */
export function answersResponse(params: JsonObject, answer: Answer): JsonObject {
  const entries = fieldsOfQuestions(params).map(({ id }, index) => [
    id,
    { answers: [textFor(answer, index)] },
  ]);
  return { answers: Object.fromEntries(entries) };
}

/** `request_user_input_async` has no response: the model expects more input. */
export function answersInput(questions: readonly Question[], answer: Answer): string {
  if (answer.kind === "decline") return answer.message;
  return questions
    .map(({ text }, index) => `You asked: ${text}\nAnswer: ${textFor(answer, index)}`)
    .join("\n\n");
}

function textFor(answer: Answer, index: number): string {
  if (answer.kind === "decline") return answer.message;
  return (answer.kind === "answers" ? answer.answers[index] : null) ?? NOBODY_ANSWERED;
}

function fieldsOfQuestions(holder: JsonObject): JsonObject[] {
  return asArray(holder.questions).map((question) => asObject(question) ?? {});
}
