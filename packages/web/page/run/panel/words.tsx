import type { TurnDescription } from "@awf/client";
import { useState } from "preact/hooks";
import { Output, Value } from "../values.tsx";
import { Section } from "./sections.tsx";

const PAGE = 100;
const DOING = { text: "says", reasoning: "thinks", tool: "runs" };

/** Oldest first. A long turn starts with only its latest words. */
export function Words({ words, isOver }: { words: TurnDescription["words"]; isOver: boolean }) {
  const [limit, setLimit] = useState(PAGE);
  const hidden = Math.max(0, words.length - limit);
  return (
    <Section title="What it said and ran">
      {words.length === 0 && (
        <p class="aside">{isOver ? "Nothing was logged on this machine." : "Nothing yet."}</p>
      )}
      {hidden > 0 && (
        <button type="button" class="plain" onClick={() => setLimit(limit + PAGE)}>
          Show earlier ({hidden})
        </button>
      )}
      {words.slice(hidden).map(({ kind, text }, index) => (
        <div key={hidden + index} class={`word ${kind}-word`}>
          <span class="aside">{DOING[kind]}</span>
          {kind === "tool" ? <Output>{text}</Output> : <Value value={text} />}
        </div>
      ))}
    </Section>
  );
}
