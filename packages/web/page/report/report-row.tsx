import { escapeControls } from "../format.ts";
import { Markdown } from "../markdown/markdown.tsx";
import { Command } from "../parts/command.tsx";
import { Folded } from "../parts/folded.tsx";
import { RunName, Text } from "../parts/labels.tsx";
import { linkTo } from "../state/address.ts";
import type { Row } from "./sections.ts";

/** Quotes are cut at this height, because the report is for skimming. The row links to the rest. */
const QUOTE_PX = 96;

export function ReportRow({ row }: { row: Row }) {
  const { tone, ref, item, message, options, assume, answer, reason } = row;
  return (
    <li class={`report-row ${tone}`}>
      <div class="headline">
        <a class="dotted" href={linkTo(row.leadsTo)} data-stop>
          <RunName run={ref} />
          {item !== undefined && <b>{escapeControls(item)}</b>}
        </a>
        {row.rehearsal && <span class="tag">rehearsal</span>}
        <p class="told">
          {row.facts.map(({ words, code }, index) => (
            <span key={index}>
              {index > 0 && " · "}
              {escapeControls(words)} {code !== undefined && <code>{escapeControls(code)}</code>}
            </span>
          ))}
        </p>
      </div>
      {(message || reason) && (
        <Folded height={QUOTE_PX}>
          {message ? <Markdown text={message} /> : <Text>{reason ?? ""}</Text>}
        </Folded>
      )}
      {options?.[0] && (
        <p class="told">
          Options: {escapeControls(options.map((option) => `“${option}”`).join(", "))}
        </p>
      )}
      {assume !== undefined && (
        <Folded height={QUOTE_PX}>
          <p class="told">Assumption: “{escapeControls(assume)}”</p>
          {answer !== undefined && <p class="told">Answer: “{escapeControls(answer)}”</p>}
        </Folded>
      )}
      <div class="commands-to-copy">
        {row.next.map((step) => (
          <Command key={step.command} step={step} />
        ))}
      </div>
    </li>
  );
}
