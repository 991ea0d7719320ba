import { useLayoutEffect, useRef } from "preact/hooks";
import { Markdown } from "../markdown/markdown.tsx";
import { Folded } from "../parts/folded.tsx";
import { Problem, Text } from "../parts/labels.tsx";
import { TextForm } from "../parts/text-form.tsx";
import { answer, isOwnAnswer, latestTry, type SendAnswer, sendReply } from "../state/answering.ts";
import { answerDraft, askerOf, type Card, writeAnswerDraft } from "../state/questions.ts";
import { threadOf } from "../state/threads.ts";
import { Assumption, overrules, type Resting } from "./assumption.tsx";
import { CardHeader } from "./card-header.tsx";
import { Options } from "./options.tsx";
import { Outcome } from "./outcome.tsx";
import { Thread } from "./thread.tsx";
import { linesAround } from "./thread-lines.ts";

interface Props {
  readonly card: Card;
  /** In the inbox, a card also names its run and shows the messages around its question. */
  readonly inInbox?: boolean;
  /** For a page that may only answer this question. The card then reads nothing from the server. */
  readonly send?: SendAnswer;
  /** With `send`: what rests on the question's assumption. */
  readonly resting?: Resting;
}

/** A question or a request, with the controls that answer it. */
export function QuestionCard({ card, inInbox, send, resting }: Props) {
  const { question, end } = card;
  const element = useRef<HTMLElement>(null);
  const draft = answerDraft(question);
  const answerTry = latestTry(card);
  const own = isOwnAnswer(card);
  const sent = answerTry?.state === "sent";
  const sending = answerTry?.state === "sending" && !end;
  const focusCard = () => element.current?.focus({ preventScroll: true });

  // If the card closes while the user is in it, its text box stays to catch their next keys.
  const focused = element.current?.contains(document.activeElement) ? document.activeElement : null;
  const keepsBox = useRef(false);
  keepsBox.current ||= Boolean(end && focused && (!own || focused.matches("textarea")));
  useLayoutEffect(() => {
    // The draft was recorded as the answer, though the server's response was lost.
    if (end?.kind === "answered" && end.answer === draft) writeAnswerDraft(question, "");
    if (end && focused?.matches(":disabled")) focusCard();
  }, [end]);

  const submit = (text: string) => {
    // Leave the text box now, so that a `j` typed next is a shortcut and not text.
    focusCard();
    void answer(card, text, send ?? sendReply);
  };

  const lines = inInbox ? linesAround(question, threadOf(question.ref)) : undefined;
  const hasOptions = question.kind === "message" && question.options !== undefined;
  const verb = overrules(question, draft) ? "Overrule" : "Answer";
  const name = question.kind === "request" ? "Request" : "Question";
  const ends =
    question.kind === "request" ? `to ${question.participant}` : `from ${askerOf(question)}`;
  return (
    <article
      ref={element}
      class={`card ${end ? "closed" : "open"}`}
      aria-label={`${name} ${question.id} ${ends} in ${question.ref}`}
      tabIndex={-1}
      data-stop
      data-card={card.key}
    >
      <CardHeader card={card} showsRun={inInbox} showsPurpose={!send} />
      <Thread lines={lines?.before ?? []} shown={2} />
      <div class="asked">
        <Folded height={420}>
          {question.kind === "message" && question.permission ? (
            <Text>{question.text}</Text>
          ) : (
            <Markdown text={question.text ?? "The workflow waits for your reply."} />
          )}
        </Folded>
      </div>
      <Thread lines={lines?.since ?? []} />
      <Assumption
        card={card}
        linked={send && { resting }}
        disabled={sending || sent}
        onAnswer={submit}
      />
      <Options
        card={card}
        chosen={
          end?.kind === "answered" ? end.answer : sending || sent ? answerTry.text : undefined
        }
        disabled={end !== undefined || sending || sent}
        onAnswer={submit}
      />
      <div aria-live="polite">
        {end && <Outcome card={card} end={end} clears={!send} />}
        {sending && <span class="unseen">Sending</span>}
      </div>
      {(!end || keepsBox.current || draft !== "") && (
        <TextForm
          label="Your answer"
          placeholder={hasOptions && !end ? "Or write an answer" : "Your answer"}
          action={end ? "Not sent" : sent ? "Sent" : verb}
          closed={end !== undefined || sent}
          shortcut="r"
          text={draft}
          busy={sending}
          onText={(text) => writeAnswerDraft(question, text)}
          onSend={() => submit(draft)}
        />
      )}
      {!end && <Problem>{answerTry?.reason}</Problem>}
    </article>
  );
}
