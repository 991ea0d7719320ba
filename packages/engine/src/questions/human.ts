import { AWF } from "@awf/core";
import type { HumanReply } from "@awf/core/internal";
import { type AnySchema, type Ask, NobodyAnsweredError } from "@awf/workflow";
import type { AttemptWriter } from "../attempt/writer.ts";
import { AS_RECORDED } from "../replay/call.ts";
import { hashOf } from "../replay/hash.ts";
import type { Replay } from "../replay/replay.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";
import type { Scope } from "../scopes/scope.ts";
import type { UserQuestions } from "./ask-user.ts";
import { type FieldQuestion, Questionnaire } from "./questionnaire.ts";

export interface HumanCall {
  readonly schema?: AnySchema;
  readonly suppress?: boolean;
  readonly ask?: Ask;
}

interface HumanDeps {
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly runScope: Scope;
  readonly user: UserQuestions;
  /** The ids of the questions that the code is waiting for. */
  readonly awaited: Set<string>;
}

const NOBODY_THERE =
  "Run it in a terminal, pass `ask`, or pass `suppress: true` to get null instead";

export async function human(
  deps: HumanDeps,
  scope: Scope,
  prompt: string,
  options: HumanCall = {},
): Promise<unknown> {
  if (typeof prompt !== "string" || prompt.trim() === "") {
    throw misuse("wf.agents.human takes the question first.");
  }
  checkOptions("wf.agents.human", options, ["schema", "suppress", "ask"]);
  const ask = deps.user.check(options.ask);
  const questionnaire = options.schema && new Questionnaire(options.schema);

  const askOne = async (question: FieldQuestion): Promise<string> => {
    const reply = await put(deps, scope, question, ask);
    if ("answer" in reply) return reply.answer;
    throw new NobodyAnsweredError(
      `Nobody answered ${JSON.stringify(question.text)}. ${reply.nobody}.`,
    );
  };
  try {
    if (!questionnaire) return await askOne({ text: prompt, options: [] });
    const filled = await questionnaire.fill(prompt, askOne);
    if ("value" in filled) return filled.value;
    throw new NobodyAnsweredError(`Nobody gave a usable answer to ${filled.gaveUp}.`);
  } catch (error) {
    if (options.suppress && error instanceof NobodyAnsweredError) return null;
    throw error;
  }
}

/** Each question is a step of its own, so a questionnaire keeps the answers that it already has. */
function put(
  deps: HumanDeps,
  scope: Scope,
  question: FieldQuestion,
  ask?: Ask,
): Promise<HumanReply> {
  const { text, options } = question;
  const hash = hashOf({ text, options });
  return deps.replay.durable(
    scope,
    { kind: "human", fingerprint: hash, text },
    {
      restore: ({ value }) => ({ value: value as HumanReply }),
      work: (step, unfinished) =>
        unfinished?.question === undefined
          ? askAnew(deps, scope, question, { step, hash }, ask)
          : awaitReply(deps, scope, unfinished.question),
    },
  );
}

async function askAnew(
  deps: HumanDeps,
  scope: Scope,
  question: FieldQuestion,
  task: { readonly step: string; readonly hash: string },
  ask?: Ask,
): Promise<HumanReply | typeof AS_RECORDED> {
  const { writer } = deps;
  const record = (value: HumanReply): Promise<unknown> =>
    writer.submitOrThrow({ type: "step-ended", ...task, value });
  const { text, options, optional } = question;
  if (typeof ask === "object") {
    const asks = { options, optional, task, deadline: scope.deadline };
    const { entries, refusal } = await writer.submit({
      type: "ask-participant",
      from: AWF,
      participant: ask.key,
      text,
      asks,
    });
    const id = entries.find((entry) => entry.type === "message")?.id;
    if (id !== undefined) return awaitReply(deps, scope, id);
    const unsent = { nobody: `It could not be sent: ${refusal?.error.replace(/\.$/, "")}` };
    await record(unsent);
    return unsent;
  }
  let reply: HumanReply | undefined;
  // The step ends in the same transaction as the question. A crash between the two would lose the
  // answer.
  await deps.user.ask({ from: AWF, text, options }, ask, scope.signal, (answer) => {
    if (answer === null && scope.signal.aborted) return undefined;
    reply = answer === null ? { nobody: NOBODY_THERE } : { answer };
    return record(reply);
  });
  if (!reply) throw scope.signal.reason;
  return reply;
}

async function awaitReply(deps: HumanDeps, scope: Scope, id: string): Promise<typeof AS_RECORDED> {
  const { writer } = deps;
  deps.awaited.add(id);
  await writer.until(({ questions }) => !questions.has(id), scope.signal);
  deps.awaited.delete(id);
  scope.checkDeadline();
  if (scope.end && !deps.runScope.end) {
    const reason = scope.end.why === "timed-out" ? "timeout" : "cancelled";
    await writer.submitOrThrow({
      type: "withdraw",
      question: id,
      reason,
      detail: scope.end.message,
    });
  }
  scope.signal.throwIfAborted();
  return AS_RECORDED;
}
