import type { Receipt } from "@awf/client";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { duration, inert, moment } from "../format.ts";
import { Icon } from "../parts/icon.tsx";
import { Ago, Problem, RunName, Text } from "../parts/labels.tsx";
import { receiptNotice } from "../parts/receipt.ts";
import { TextForm } from "../parts/text-form.tsx";
import { post, reasonOf } from "../state/api.ts";
import { now } from "../state/now.ts";
import { runLink } from "../state/place.ts";
import type { Card } from "../state/questions.ts";
import { author } from "../state/stored.ts";
import { useDraft } from "../state/use-draft.ts";
import { Outcome } from "./outcome.tsx";
import { Thread } from "./thread.tsx";

type Attempt =
  | { state: "none" | "sending" }
  | { state: "won"; notice?: string }
  | { state: "failed"; text: string; reason: string };

const URGENT_MS = 5 * 60_000;

export function QuestionCard({ card, inInbox }: { card: Card; inInbox?: boolean }) {
  const { question } = card;
  const { ref: run, from: agent, id: to, options = [] } = question;
  const element = useRef<HTMLElement>(null);
  const [draft, setDraft] = useDraft(card.key);
  const [attempt, setAttempt] = useState<Attempt>({ state: "none" });
  // The stream may tell of the end before this page knows whether the answer was its own.
  const end = attempt.state === "sending" ? undefined : card.end;
  const busy = attempt.state === "sending" || attempt.state === "won";

  // A text box that went from under someone's hands would turn their next letters into shortcuts.
  const hadFocus = element.current?.contains(document.activeElement);
  const typing = hadFocus && document.activeElement?.matches("textarea") && attempt.state !== "won";
  const hasForm = !end || typing || draft !== "";
  useLayoutEffect(() => {
    // It got through, though the response to it did not.
    if (end?.kind === "answered" && end.answer === draft) setDraft("");
    if (end && hadFocus && !typing) element.current?.focus({ preventScroll: true });
  }, [end]);

  async function answer(text: string) {
    if (busy) return;
    setAttempt({ state: "sending" });
    try {
      const receipt = await post<Receipt>("reply", { run, agent, to, text, author: author() });
      if (text === draft) setDraft("");
      setAttempt({ state: "won", notice: receiptNotice(receipt) });
    } catch (error) {
      setAttempt({ state: "failed", text, reason: reasonOf(error) });
    }
  }

  const unsent = attempt.state === "failed" && attempt.text !== draft ? attempt.text : undefined;
  return (
    <article
      ref={element}
      class={`card ${end ? "closed" : "open"}`}
      aria-label={`Question ${to} from ${agent} in ${run}`}
      tabIndex={-1}
      data-stop
    >
      <header>
        <span>
          <b>{agent}</b> asks <b>{question.to}</b>
        </span>
        {inInbox && (
          <a href={runLink(run)}>
            <RunName run={run} />
          </a>
        )}
        <Ago time={Date.parse(question.at)} />
        {!end && question.until && <TimeLeft until={Date.parse(question.until)} />}
      </header>
      {inInbox && <Thread question={question} part="before" />}
      <div class="asked">
        <Text>{question.text}</Text>
      </div>
      {inInbox && <Thread question={question} part="since" />}
      {options.length > 0 && (
        <div class="options">
          {options.map((option, index) => (
            <button
              key={index}
              type="button"
              class={end?.kind === "answered" && end.answer === option ? "chosen" : ""}
              data-key={index + 1}
              disabled={end !== undefined}
              onClick={() => answer(option)}
            >
              {index < 9 && <span class="key with-keyboard" data-shown={index + 1} aria-hidden />}
              <span>{inert(option)}</span>
            </button>
          ))}
        </div>
      )}
      <div aria-live="polite">
        {end && (
          <Outcome cardKey={card.key} end={end} own={attempt.state === "won"} unsent={unsent} />
        )}
      </div>
      {hasForm && (
        <TextForm
          label="Your answer"
          placeholder={options.length > 0 ? "Or answer in your own words" : "Your answer"}
          action={end ? "Not sent" : "Answer"}
          closed={end !== undefined}
          shortcut="r"
          text={draft}
          busy={busy}
          onText={setDraft}
          onSend={() => answer(draft)}
        />
      )}
      {attempt.state === "failed" && !end && <Problem>{attempt.reason}</Problem>}
      {attempt.state === "won" && <Problem>{attempt.notice}</Problem>}
    </article>
  );
}

function TimeLeft({ until }: { until: number }) {
  const left = until - now.value;
  return (
    <span class={`time-left ${left < URGENT_MS ? "urgent" : ""}`} title={`Until ${moment(until)}`}>
      <Icon name="clock" />
      {left < 1000 ? "closing" : `${duration(left)} left`}
    </span>
  );
}
