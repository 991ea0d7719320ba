import type { AssumptionDescription } from "@awf/client";
import { diffAndCostText, isSameAnswer } from "@awf/client/internal/figures";
import { escapeControls, timeText } from "../format.ts";
import { Folded } from "../parts/folded.tsx";
import { Problem, Text } from "../parts/labels.tsx";
import { SendButton } from "../parts/send-button.tsx";
import { Patches } from "../run/panel/changes.tsx";
import { assumptionsOf } from "../state/assumptions.ts";
import type { Card, Question } from "../state/questions.ts";
import { useLive } from "../state/use-live.ts";

const DIFF_PX = 240;

/** The work that rests on an assumption: when the agent went on, and the cost and diff since. */
export type Resting = Pick<AssumptionDescription, "at" | "usage" | "diff">;

type Assuming = Extract<Question, { kind: "message" }> & { readonly assume: string };

interface Props {
  readonly card: Card;
  /** Given on the page behind a notification's link, which may read nothing but its question. */
  readonly linked?: { readonly resting?: Resting };
  readonly disabled: boolean;
  onAnswer(text: string): void;
}

function assumes(question: Question): question is Assuming {
  return question.kind === "message" && question.assume !== undefined;
}

export function overrules(question: Question, answer: string): boolean {
  return assumes(question) && answer.trim() !== "" && !isSameAnswer(answer, question.assume);
}

/** What the agent assumes, what rests on that, and the button that confirms it. */
export function Assumption({ card: { question, end }, linked, disabled, onAnswer }: Props) {
  if (!assumes(question)) return null;
  return (
    <div class="assumption">
      <b>{escapeControls(question.from)} assumes</b>
      <Text>{question.assume}</Text>
      {linked ? (
        <Progress question={question} resting={linked.resting} isOpen={!end} />
      ) : (
        <LiveProgress question={question} isOpen={!end} />
      )}
      {!end && (
        <div class="confirming">
          <SendButton class="primary" disabled={disabled} onSend={() => onAnswer(question.assume)}>
            Confirm
          </SendButton>
          <span class="aside">
            Any other answer overrules it, and the work that rests on it is done again.
          </span>
        </div>
      )}
    </div>
  );
}

function LiveProgress({ question, isOpen }: { question: Assuming; isOpen: boolean }) {
  const { ref, id } = question;
  const { value, error } = useLive(`${ref} ${id}`, () => assumptionsOf(ref));
  if (!value) return <Problem>{error}</Problem>;
  const found = value.find((it) => it.id === id);
  return (
    <>
      <Progress question={question} resting={found} isOpen={isOpen} />
      {found && <AssumptionOutcome assumption={found} />}
      {isOpen && found?.diff && found.diff.files > 0 && (
        <Folded height={DIFF_PX} whole="diff">
          <Patches run={ref} assumption={id} version={diffAndCostText(found)} bare />
        </Folded>
      )}
    </>
  );
}

function Progress(props: { question: Assuming; resting?: Resting; isOpen: boolean }) {
  const { question, resting, isOpen } = props;
  if (resting) {
    return (
      <p class="aside">
        It went on at {timeText(resting.at)}. {isOpen ? "Resting" : "What rested"} on this:{" "}
        {diffAndCostText(resting)}.
      </p>
    );
  }
  if (!isOpen) return null;
  const due = timeText(Date.parse(question.assumeAt ?? question.at));
  return <p class="aside">It has not gone on yet. With no answer by {due}, it will.</p>;
}

/** How an assumption ended. Renders nothing while the assumption is open. */
export function AssumptionOutcome({ assumption }: { assumption: AssumptionDescription }) {
  const { status, savedAt, reason } = assumption;
  if (status === "open") return null;
  return (
    <p class="fate">
      {OUTCOMES[status]}
      {reason !== undefined && `: ${escapeControls(reason)}`}.
      {savedAt !== undefined && (
        <>
          {" "}
          The old work is kept at <code>{escapeControls(savedAt)}</code>
        </>
      )}
    </p>
  );
}

const OUTCOMES = {
  confirmed: "Confirmed",
  stands: "It stands, because the time to answer has passed",
  overruled: "Overruled",
  lapsed: "It can no longer be confirmed",
  withdrawn: "Withdrawn",
};
