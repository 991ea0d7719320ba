import type * as acp from "@agentclientprotocol/sdk/unstable";
import { type Answer, asObject, asString, type Question, readElicitation } from "@awf/harness";
import { isAsyncQuestion, withoutFreeTextFields } from "./codex-acp.ts";

/** An agent's request for values from its user, as questions. */
export interface Form {
  readonly questions: readonly Question[];
  /** The MCP server for which the agent asks, unless the questions are its model's. */
  readonly server?: string;
  /** `followUp` must be sent to the model as a prompt, because the response cannot carry it. */
  settle(answer: Answer): { response: acp.CreateElicitationResponse; followUp?: string };
}

/**
 * ACP does not say who asks, so a form that comes during a call to `server` counts as that
 * server's.
 */
export function readForm(request: acp.CreateElicitationRequest, server: string | undefined): Form {
  const { message } = request;
  const { requestedSchema, url: link } = asObject(request) ?? {};
  const url = asString(link);
  const properties = withoutFreeTextFields(asObject(asObject(requestedSchema)?.properties) ?? {});
  const schema = { ...asObject(requestedSchema), properties };
  const form = readElicitation({ server: server ?? "", message, schema, url });
  const isAsync = isAsyncQuestion(request);
  if (server !== undefined && !isAsync) {
    const settle = (answer: Answer) => ({ response: form.resultOf(answer) });
    return { questions: form.questions, server, settle };
  }

  const fields = Object.entries(properties);
  const questions = form.questions.map(({ options }, index) => {
    const [name, field] = fields[index] ?? [];
    const { title = name, description } = asObject(field) ?? {};
    const lines = new Set([message, url, asString(title), asString(description)]);
    return { text: [...lines].filter(Boolean).join("\n"), options };
  });
  return {
    questions,
    settle(answer) {
      const result = form.resultOf(answer);
      if (answer.kind !== "answers")
        return {
          response: result,
          followUp: answer.kind === "decline" ? answer.message : undefined,
        };
      const given = answer.answers.filter((text) => text !== null).length;
      const fits = result.action === "accept" && Object.keys(result.content).length >= given;
      if (fits && !isAsync) return { response: result };
      const followUp = questions
        .map(({ text }, index) => {
          const said = answer.answers[index] ?? null;
          return `You asked: ${text}\n${said === null ? "Nobody answered." : `The answer: ${said}`}`;
        })
        .join("\n\n");
      return { response: result, followUp };
    },
  };
}
