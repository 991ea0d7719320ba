import { duration, escapeControls, timeText } from "../format.ts";
import { Icon } from "../parts/icon.tsx";
import { Ago, RunName } from "../parts/labels.tsx";
import { now } from "../state/now.ts";
import { runLink } from "../state/place.ts";
import { askerOf, type Card } from "../state/questions.ts";
import { threadOf } from "../state/threads.ts";
import { purposeOf } from "./thread-lines.ts";

const URGENT_MS = 5 * 60_000;

export function CardHeader(props: { card: Card; showsRun?: boolean; showsPurpose?: boolean }) {
  const { question, end } = props.card;
  const purpose = props.showsPurpose && purposeOf(question, threadOf(question.ref));
  return (
    <header>
      <span>
        <b>{askerOf(question)}</b> asks <b>{question.participant}</b>
      </span>
      {props.showsRun && (
        <a href={runLink(question.ref)}>
          <RunName run={question.ref} />
        </a>
      )}
      <Ago time={Date.parse(question.at)} />
      {!end && question.until && (
        <TimeLeft until={Date.parse(question.until)} closes={question.kind === "message"} />
      )}
      {purpose && <span class="purpose">{escapeControls(purpose)}</span>}
    </header>
  );
}

/**
 * `closes` is false for a request, which may stay open after its timer, as with a daily reminder.
 */
function TimeLeft({ until, closes }: { until: number; closes: boolean }) {
  const left = until - now.value;
  const text = closes ? `${duration(left)} left` : `timer in ${duration(left)}`;
  return (
    <span
      class={`time-left ${left < URGENT_MS ? "urgent" : ""}`}
      title={`Until ${timeText(until)}`}
    >
      <Icon name="clock" />
      {left >= 1000 ? text : closes ? "closing" : "timer due"}
    </span>
  );
}
