import { PERMISSION_OPTIONS, permits, type Question, USER } from "@awf/core";
import type { Answer, TurnEvent } from "@awf/harness";
import { Moment } from "@awf/workflow";
import * as words from "../prompts/own-questions.ts";
import { askUser } from "../questions/ask-user.ts";
import { linkedTo } from "../scopes/signals.ts";
import { agentIn, type LiveOperation, type LiveTurn, offSlot, type Seat } from "./seat.ts";

export type RoadEnd =
  | { readonly kind: "answered"; readonly id: string; readonly text: string }
  | { readonly kind: "nobody" }
  /** It went to a participant as the message `id`, and the answer starts a later turn. */
  | { readonly kind: "sent"; readonly id: string };

type HarnessRequest = Extract<TurnEvent, { readonly kind: "question" | "permission" }>;

/** The one road of an agent's own question, whatever raised it. */
export async function askOwn(
  seat: Seat,
  operation: LiveOperation,
  question: Question,
  signal: AbortSignal,
  permission?: string,
): Promise<RoadEnd> {
  const { key: from, ledger, observers, ask } = seat;
  const { text, options } = question;
  observers.emit(undefined, { kind: "asks", text, options });
  observers.notify(text);

  if (typeof ask !== "object") {
    const own = {
      from,
      text,
      options,
      permission: permission === undefined ? undefined : (true as const),
    };
    const { id, answer } = await operation.turnClock.stoppedDuring(() =>
      offSlot(operation, () => askUser(seat, own, ask, signal)),
    );
    return answer === null ? { kind: "nobody" } : { kind: "answered", id, text: answer };
  }
  const asks = { options, permission, deadline: operation.scope.deadline };
  const { entries, refusal } = await ledger.ask({
    type: "ask-participant",
    from,
    participant: ask.key,
    text,
    asks,
  });
  const id = entries.find((entry) => entry.type === "message")?.id;
  if (id !== undefined) return { kind: "sent", id };
  ledger.note({
    type: "log",
    message: `${from}'s question did not reach ${ask.key}: ${refusal?.error}`,
  });
  return { kind: "nobody" };
}

/** Runs beside the turn's stream. The operation starts no further turn until `work` is over. */
export function whileAsking<Value>(
  seat: Seat,
  operation: LiveOperation,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const over = linkedTo(operation.abandoned, seat.closed, seat.scope.signal);
  const done = work(over.signal);
  const settled = done.catch(seat.fail).finally(() => {
    operation.asking.delete(settled);
    over.abort();
  });
  operation.asking.add(settled);
  return done;
}

/** Answers a question or a permission request from the harness's own tools. */
export function answerHarness(
  seat: Seat,
  operation: LiveOperation,
  turn: LiveTurn,
  request: HarnessRequest,
): void {
  const tell = (answer: Answer, carries: readonly string[] = []): Promise<boolean> =>
    showInTurn(
      seat,
      turn,
      carries,
      async () => (await turn.session.answer?.(request.id, answer)) ?? false,
    );

  void whileAsking(seat, operation, async (signal) => {
    if (request.kind === "permission") {
      // Unlike an answer, a permission is worth nothing once its turn is over.
      const inTurn = linkedTo(signal, turn.over);
      await tell(await decidePermission(seat, operation, request, inTurn.signal));
      return;
    }
    const ends: RoadEnd[] = [];
    for (const question of request.questions) {
      ends.push(
        signal.aborted ? { kind: "nobody" } : await askOwn(seat, operation, question, signal),
      );
    }
    if (ends.some(({ kind }) => kind === "sent")) {
      await tell({ kind: "decline", message: words.SENT_ON_ITS_WAY });
      return;
    }
    const answers = ends.map((end) => (end.kind === "answered" ? end.text : null));
    const carries = ends.flatMap((end) => (end.kind === "answered" ? [end.id] : []));
    if (await tell({ kind: "answers", answers }, carries)) return;
    operation.untold.push(...request.questions.filter((_question, n) => answers[n] === null));
  });
}

async function decidePermission(
  seat: Seat,
  operation: LiveOperation,
  { tool, text }: Extract<HarnessRequest, { readonly kind: "permission" }>,
  signal: AbortSignal,
): Promise<Answer> {
  const call = `${tool}: ${text}`;
  const { refused, because } = await seat.observers.verdict(
    Moment.PERMISSION_REQUEST,
    call,
    signal,
  );
  if (refused) return { kind: "decline", message: words.denied(because) };
  if (agentIn(seat.ledger.state, seat.key).permitted.includes(call)) return { kind: "allow" };

  const question = { text: words.permissionQuestion(call), options: PERMISSION_OPTIONS };
  const end = await askOwn(seat, operation, question, signal, call);
  if (end.kind === "sent") return { kind: "decline", message: words.PERMISSION_ASKED };
  if (end.kind === "nobody")
    return { kind: "decline", message: words.denied("nobody is there to allow it") };
  return permits(end.text)
    ? { kind: "allow" }
    : { kind: "decline", message: words.denied(`the user said: ${end.text}`) };
}

/** Records the operator's word, then tries to put it into the turn under way. */
export async function tellAgent(seat: Seat, text: string): Promise<"steered" | "queued"> {
  const { id } = await seat.ledger.append({ type: "word", agent: seat.key, text }, "word");
  const turn = seat.operation?.turn;
  const waiting = agentIn(seat.ledger.state, seat.key).inbox.filter(
    ({ from, state }) => from === USER && state === "queued",
  );
  // An earlier word that is still waiting must not be overtaken.
  if (!turn || waiting[0]?.id !== id) return "queued";
  const steered = await showInTurn(
    seat,
    turn,
    [id],
    async () => (await turn.session.steer?.(text)) ?? false,
  );
  return steered ? "steered" : "queued";
}

/** If `give` gets the user's messages into the turn, they count as carried by it. */
export function showInTurn(
  { key: agent, ledger }: Seat,
  turn: LiveTurn,
  carries: readonly string[],
  give: () => Promise<boolean>,
): Promise<boolean> {
  const showing = (async () => {
    if (turn.over.aborted || !(await give())) return false;
    if (carries.length > 0) await ledger.ask({ type: "show", agent, turn: turn.id, carries });
    return true;
  })();
  turn.showing.push(showing);
  return showing;
}
