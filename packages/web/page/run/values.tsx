import type { RunDescription } from "@awf/client";
import { escapeControls } from "../format.ts";
import { Markdown } from "../markdown/markdown.tsx";
import { Folded } from "../parts/folded.tsx";

/** A text that awf did not write, such as a command's output. It keeps its lines and wraps. */
export function Output({ children }: { children: string }) {
  return (
    <Folded height={320}>
      <pre class="output" dir="ltr">
        {escapeControls(children)}
      </pre>
    </Folded>
  );
}

/** What an agent or a workflow handed back. */
export function Value({ value }: { value: unknown }) {
  if (typeof value !== "string") return <Output>{JSON.stringify(value, null, 2)}</Output>;
  return (
    <Folded height={320}>
      <Markdown text={value} />
    </Folded>
  );
}

export function Result({ value }: { value: unknown }) {
  if (value === undefined) return null;
  const text = typeof value === "string" ? value : JSON.stringify(value, null, 2);
  return (
    <section class="panel result" aria-label="Result">
      <h2>Result</h2>
      <Folded height={320}>
        <p class="text" dir="auto">
          {escapeControls(text)}
        </p>
      </Folded>
    </section>
  );
}

export function Workflow({ run: { file, args } }: { run: RunDescription }) {
  const hasArgs = !["null", "{}"].includes(JSON.stringify(args));
  return (
    <section class="panel workflow" aria-label="Workflow">
      <h2>Workflow</h2>
      <dl>
        <dt>File</dt>
        <dd>
          <code>{escapeControls(file)}</code>
        </dd>
        <dt>Args</dt>
        <dd>{hasArgs ? <Output>{JSON.stringify(args, null, 2)}</Output> : "none"}</dd>
      </dl>
    </section>
  );
}
