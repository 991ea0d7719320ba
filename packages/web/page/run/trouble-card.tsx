import type { RunDescription } from "@awf/client";
import { escapeControls } from "../format.ts";
import { Command } from "../parts/command.tsx";
import { Text } from "../parts/labels.tsx";
import { Retry, Upgrade } from "./actions.tsx";
import { Output } from "./values.tsx";
import { canRetry, troubleOf } from "./wording.ts";

/** What went wrong with the run, and the ways to resume it. Renders nothing while all is well. */
export function TroubleCard({ run }: { run: RunDescription }) {
  const trouble = troubleOf(run);
  if (!trouble) return null;
  const { ref, held, thrownAt = [], next } = run;
  const steps = next.filter(({ action }) => !["cancel", "diff", "emit"].includes(action));
  return (
    <section class="card standing" aria-label={held ? `${ref} is held` : "What went wrong"}>
      <h2>{escapeControls(trouble.title)}</h2>
      {trouble.why && <Output>{trouble.why}</Output>}
      {thrownAt.map(({ file, line, text }) => (
        <p key={`${file}:${line}`} class="thrown-at">
          <code>{escapeControls(`at ${file}:${line}`)}</code>
          {text && <code class="source">{escapeControls(`${line} | ${text}`)}</code>}
        </p>
      ))}
      {held && <Text>Answers, messages and events are kept until it goes on.</Text>}
      {steps.map((step) => (
        <Command key={step.command} step={step} />
      ))}
      <div class="actions">
        {next.some(({ action }) => action === "upgrade") && <Upgrade run={ref} />}
        {canRetry(next) && <Retry key={run.attempt} run={ref} />}
      </div>
    </section>
  );
}
