import { AWF, type Question } from "@awf/core";
import { type Ask, NobodyAnsweredError, type Schema } from "@awf/workflow";
import type { AttemptParts } from "../attempt-parts.ts";
import { checkOptions, misuse } from "../misuse.ts";
import type { HumanReply } from "../replay/journal.ts";
import { hashOf } from "../replay/replay.ts";
import type { Scope } from "../scopes/scope.ts";
import { askUser, checkAsk } from "./ask-user.ts";
import { Questionnaire } from "./questionnaire.ts";

export interface HumanCall {
  readonly schema?: Schema;
  readonly suppress?: boolean;
  readonly ask?: Ask;
}

const NOBODY_THERE =
  "Run it in a terminal, pass `ask`, or pass `suppress: true` to get null instead";

export async function human(
  parts: AttemptParts,
  scope: Scope,
  prompt: string,
  options: HumanCall = {},
): Promise<unknown> {
  if (typeof prompt !== "string" || prompt.trim() === "") {
    throw misuse("wf.agents.human takes the question first.");
  }
  checkOptions("wf.agents.human", options, ["schema", "suppress", "ask"]);
  const ask = checkAsk(parts, options.ask);
  const questionnaire = options.schema && new Questionnaire(options.schema);

  const askOne = async (question: Question): Promise<string> => {
    const reply = await put(parts, scope, question, ask);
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

/** Each question is a step of its own, so a questionnaire that is half answered stays so. */
async function put(
  parts: AttemptParts,
  scope: Scope,
  question: Question,
  ask?: Ask,
): Promise<HumanReply> {
  const { ledger, replay } = parts;
  const task = { step: scope.branch.nextStep("human"), hash: hashOf(question) };
  const recorded = replay.recall(scope.branch, task.step, task.hash);
  if (recorded?.withScope) await replay.unlessEndedAgain(scope);
  else if (recorded?.end !== undefined) return recorded.value as HumanReply;
  else if (recorded?.question !== undefined)
    return awaitReply(parts, scope, recorded.question, task.step);
  else await replay.unlessCancelledAgain(scope);
  scope.signal.throwIfAborted();

  let reply: HumanReply;
  if (typeof ask === "object") {
    const { text, options } = question;
    const asks = { options, task, deadline: scope.deadline };
    const { entries, refusal } = await ledger.ask({
      type: "ask-participant",
      from: AWF,
      participant: ask.key,
      text,
      asks,
    });
    const id = entries.find((entry) => entry.type === "message")?.id;
    if (id !== undefined) return awaitReply(parts, scope, id, task.step);
    reply = { nobody: `It could not be sent: ${refusal?.error.replace(/\.$/, "")}` };
  } else {
    const { answer } = await askUser(parts, { from: AWF, ...question }, ask, scope.signal);
    if (answer === null) scope.signal.throwIfAborted();
    reply = answer === null ? { nobody: NOBODY_THERE } : { answer };
  }
  await ledger.write({ type: "step-ended", ...task, value: reply });
  return reply;
}

async function awaitReply(
  parts: AttemptParts,
  scope: Scope,
  id: string,
  step: string,
): Promise<HumanReply> {
  const { ledger, replay } = parts;
  replay.claimed.add(id);
  await ledger.until(({ questions }) => !questions.has(id), scope.signal);
  replay.claimed.delete(id);
  scope.checkDeadline();
  if (scope.end && !parts.scope.end) {
    const reason = scope.end.why === "timed-out" ? "timeout" : "cancelled";
    await ledger.write({ type: "withdraw", question: id, reason, detail: scope.end.message });
  }
  scope.signal.throwIfAborted();
  return replay.journal.step(step)?.value as HumanReply;
}
