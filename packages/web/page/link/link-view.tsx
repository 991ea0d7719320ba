import { QuestionCard } from "../inbox/question-card.tsx";
import { Empty, Problem, RunName, Text } from "../parts/labels.tsx";
import { latestTry } from "../state/answering.ts";
import { answerDraft, type Card } from "../state/questions.ts";
import { linked, load, sendLinked } from "./linked.ts";

/** The page behind a notification's link: one question, and nothing else of its run. */
export function LinkView() {
  const { card, resting, problem, warning } = linked.value;
  return (
    <main class="linked">
      <h1>
        <img src="icon.svg" alt="" width="22" height="22" />
        {card ? <RunName run={card.question.ref} /> : "awf"}
      </h1>
      <div aria-live="polite">
        {problem?.closed && <Closed card={card} />}
        {problem && !problem.closed && (
          <Empty icon="clock" title="This link did not open">
            <p>{problem.reason}</p>
            <button type="button" onClick={load}>
              Try again
            </button>
          </Empty>
        )}
      </div>
      {card && !problem && <QuestionCard card={card} send={sendLinked} resting={resting} />}
      <Problem>{warning}</Problem>
    </main>
  );
}

function Closed({ card }: { card?: Card }) {
  const answerTry = card && latestTry(card);
  const written = (card && answerDraft(card.question)) || answerTry?.text;
  // An earlier try may have been recorded and closed the question, though its response was lost.
  const mayHaveWon = answerTry !== undefined && answerTry.maybeRecorded.length > 0;
  return (
    <Empty icon="check" title="This question is closed">
      <p>It has been answered, or it has ended with no answer. This link no longer works.</p>
      {written && (
        <div class="written">
          <b>{mayHaveWon ? "Your answer may have arrived:" : "Yours was not sent:"}</b>
          <Text>{written}</Text>
        </div>
      )}
    </Empty>
  );
}
