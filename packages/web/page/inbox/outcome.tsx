import { escapeControls } from "../format.ts";
import { Icon } from "../parts/icon.tsx";
import { Text } from "../parts/labels.tsx";
import { hasUnsent, isOwnAnswer, lostAnswer } from "../state/answering.ts";
import { answerDraft, type Card, clearClosed, type QuestionEnd } from "../state/questions.ts";

const EXPIRIES: Readonly<Record<string, string>> = {
  timeout: "its time ran out",
  released: "the workflow released the participant",
  cancelled: "it was cancelled",
  "attempt-ended": "the run ended",
};

interface Props {
  readonly card: Card;
  readonly end: QuestionEnd;
  /** Whether to show the button that takes the card off the page. */
  readonly clears: boolean;
}

/** How a question closed. */
export function Outcome({ card, end, clears }: Props) {
  const answered = end.kind === "answered";
  const own = isOwnAnswer(card);
  const lost = lostAnswer(card);
  return (
    <div class={`outcome ${end.kind}`}>
      <Icon name={answered ? "check" : "clock"} />
      <div>
        {answered ? (
          <>
            <b>
              {own
                ? "You answered"
                : `${escapeControls(end.author ?? end.participant)} answered first`}
            </b>
            {!own && <span class="aside"> via {end.via}</span>}
            <Text>{end.answer}</Text>
          </>
        ) : (
          <b>Closed with no answer: {EXPIRIES[end.reason] ?? end.reason}</b>
        )}
        {lost !== undefined && lost !== answerDraft(card.question) && (
          <div class="unsent">
            <span class="aside">Yours was not sent:</span>
            <Text>{lost}</Text>
          </div>
        )}
      </div>
      {clears && (
        <button
          type="button"
          class="quiet"
          // A stray `e` must not discard what the user wrote.
          data-clear={hasUnsent(card) ? undefined : true}
          onClick={() => clearClosed(card)}
        >
          Clear
        </button>
      )}
    </div>
  );
}
