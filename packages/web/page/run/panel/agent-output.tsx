import type { TurnDescription } from "@awf/client";
import { ACTIVITY_VERBS } from "@awf/client/internal/wording";
import { useLatest } from "../../parts/use-latest.tsx";
import { Output, Value } from "../values.tsx";
import { Section } from "./sections.tsx";

const PAGE = 100;

/** What the agent said and ran, oldest first. A long turn shows only the latest until expanded. */
export function AgentOutput({
  words,
  isOver,
}: {
  words: TurnDescription["words"];
  isOver: boolean;
}) {
  const { hidden, showEarlier } = useLatest(words.length, PAGE);
  return (
    <Section title="What it said and ran">
      {words.length === 0 && (
        <p class="aside">{isOver ? "Nothing was logged on this machine." : "Nothing yet."}</p>
      )}
      {showEarlier}
      {words.slice(hidden).map(({ kind, text }, index) => (
        <div key={hidden + index} class={`word ${kind}-word`}>
          <span class="aside">{ACTIVITY_VERBS[kind]}</span>
          {kind === "tool" ? <Output>{text}</Output> : <Value value={text} />}
        </div>
      ))}
    </Section>
  );
}
