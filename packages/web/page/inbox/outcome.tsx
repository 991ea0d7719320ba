import { inert } from "../format.ts";
import { Icon } from "../parts/icon.tsx";
import { Text } from "../parts/labels.tsx";
import { clearClosed, type QuestionEnd } from "../state/questions.ts";

const EXPIRIES: Readonly<Record<string, string>> = {
  timeout: "its time ran out",
  released: "the workflow released the participant",
  cancelled: "it was cancelled",
  "attempt-ended": "the run ended",
};

interface Props {
  readonly cardKey: string;
  readonly end: QuestionEnd;
  /** This page's answer won. */
  readonly own: boolean;
  /** What was sent from here, and refused. */
  readonly unsent?: string;
}

/** How a question closed. */
export function Outcome({ cardKey, end, own, unsent }: Props) {
  const answered = end.kind === "answered";
  const lost = unsent !== undefined && !(answered && end.answer === unsent);
  return (
    <div class={`outcome ${end.kind}`}>
      <Icon name={answered ? "check" : "clock"} />
      <div>
        {answered ? (
          <>
            <b>{own ? "You answered" : `${inert(end.author ?? end.participant)} answered first`}</b>
            {!own && <span class="aside"> via {end.via}</span>}
            <Text>{end.answer}</Text>
          </>
        ) : (
          <b>Closed with no answer: {EXPIRIES[end.reason] ?? end.reason}</b>
        )}
        {lost && (
          <div class="unsent">
            <span class="aside">Yours was not sent:</span>
            <Text>{unsent}</Text>
          </div>
        )}
      </div>
      <button type="button" class="quiet" data-clear onClick={() => clearClosed(cardKey)}>
        Clear
      </button>
    </div>
  );
}
