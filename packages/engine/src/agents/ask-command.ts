import type { Clock, Question } from "@awf/core";
import type { Served } from "../hosting/host.ts";
import * as words from "../prompts/own-questions.ts";
import { linkedTo, OVER, unlessAborted } from "../scopes/signals.ts";
import type { LiveAgent } from "./live-agent.ts";
import type { OwnQuestions } from "./own-questions.ts";

/** Shorter than any command timeout that a harness lets its model choose. */
const SURELY_LISTENING_MS = 100;

const NOBODY: Served = { exit: 0, answer: null, text: words.NOBODY_ANSWERED };

interface AskCommandDeps {
  readonly clock: Clock;
  readonly ownQuestions: OwnQuestions;
}

/**
 * `wfa ask`. The command blocks only while the harness may still be reading its output. If the
 * harness may have missed the answer, the answer is also steered into the turn, or else starts the
 * next turn.
 */
export async function askByCommand(
  { clock, ownQuestions }: AskCommandDeps,
  live: LiveAgent,
  question: Question,
): Promise<Served> {
  const { operation } = live;
  const { commandPatienceMs: patience, letsGoEarly } = live.driver.traits;
  const turn = operation?.turn;
  if (!operation || !turn) return NOBODY;

  const askedAt = clock.now();
  const listening = linkedTo(turn.over);
  const cancel =
    patience === undefined ? undefined : clock.at(askedAt + patience, () => listening.abort(OVER));
  const surelyHeard = (): boolean =>
    !listening.signal.aborted && !(letsGoEarly && clock.now() - askedAt > SURELY_LISTENING_MS);

  const served = ownQuestions.whileAsking(live, operation, async (signal): Promise<Served> => {
    const end = await ownQuestions.ask(live, operation, question, signal);
    cancel?.();
    if (end.kind === "sent") return { exit: 0, id: end.id, text: words.SENT_ON_ITS_WAY };
    if (end.kind === "nobody") {
      if (listening.signal.aborted) operation.addUnreported([question]);
      return NOBODY;
    }
    const steer = (): Promise<boolean> | undefined =>
      turn.session.steer?.(words.fromUser(end.text, question.text));
    await ownQuestions.showInTurn(
      live,
      turn,
      [end.id],
      async () => surelyHeard() || ((await steer()) ?? false),
    );
    return { exit: 0, answer: end.text, text: words.userAnswered(end.text) };
  });
  const inTime = await unlessAborted(listening.signal, served);
  cancel?.();
  listening.abort(OVER);
  return inTime ?? { exit: 0, text: words.NO_ANSWER_YET };
}
