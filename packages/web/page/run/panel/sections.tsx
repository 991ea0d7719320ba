import type { CheckRun } from "@awf/client";
import type { ComponentChildren } from "preact";
import { escapeControls } from "../../format.ts";
import { Badge } from "../badge.tsx";
import { Output } from "../values.tsx";
import { checkBadge } from "../wording.ts";

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

export function Check({ title, check }: { title: string; check?: CheckRun }) {
  if (!check) return null;
  return (
    <Section title={title}>
      <p class="facts">
        {check.command !== undefined && <code>{escapeControls(check.command)}</code>}
        <Badge of={checkBadge(check.result)} />
      </p>
      {check.output && <Output>{check.output}</Output>}
    </Section>
  );
}

/** Shows a failure's reason. The check's output is cut from its end, since `Check` shows that. */
export function Reason({ text, check }: { text: string; check?: CheckRun }) {
  const repeated = `:\n${check?.output}`;
  return <Output>{text.endsWith(repeated) ? text.slice(0, -repeated.length) : text}</Output>;
}
