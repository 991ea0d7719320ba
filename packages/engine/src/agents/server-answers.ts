import type { AgentState, Question } from "@awf/core";

/**
 * The answers to an MCP server's questions, if they came too late for the call that raised them.
 * `passedOn` has the ids of those that this turn has already used, and gains these.
 *
 * An answer is used once in a turn, since the same words may next be about something else. A server
 * may ask in steps, and the model repeats the call from its start. So until the server has come to
 * the answer that this turn brought, the answers from earlier turns count too.
 */
export function takeServerAnswers(
  { inbox, operation }: AgentState,
  passedOn: Set<string>,
  server: string,
  questions: readonly Question[],
): string[] | undefined {
  const { sent = [], received = [] } = operation ?? {};
  const replyIn = (letters: typeof inbox, question: string): string | undefined =>
    passedOn.has(question)
      ? undefined
      : letters.find(({ id, answers = id }) => answers === question)?.text;
  const isRepeating = sent.some(
    (asked) => asked.server === server && replyIn(inbox, asked.id) !== undefined,
  );
  const letters = isRepeating ? [...inbox, ...received] : inbox;

  const found = questions.flatMap((question) => {
    const id = sent.findLast(({ text }) => text === question.text)?.id;
    const text = id === undefined ? undefined : replyIn(letters, id);
    return id === undefined || text === undefined ? [] : [{ id, text }];
  });
  if (found.length < questions.length) return undefined;
  for (const { id } of found) passedOn.add(id);
  return found.map(({ text }) => text);
}
