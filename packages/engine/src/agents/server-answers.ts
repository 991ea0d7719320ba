import type { AgentState, Question } from "@awf/core";

/**
 * Finds the answers to an MCP server's questions that came too late for the tool call which first
 * asked them. `passedOn` has the ids of the questions already answered in this turn, and this
 * function adds to it.
 *
 * An answer is used only once in a turn, because the same question may next be about something
 * else. A server may ask several questions in sequence, and the model repeats the call from its
 * start. So answers from earlier turns also count, until the server reaches the answer that this
 * turn brought.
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
