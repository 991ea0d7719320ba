import type { CheckRun } from "@awf/client";
import type { ComponentChildren } from "preact";
import { inert } from "../../format.ts";
import { Badge } from "../badge.tsx";
import { Output } from "../values.tsx";
import { checkVerdict } from "../wording.ts";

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
        {check.command !== undefined && <code>{inert(check.command)}</code>}
        <Badge of={checkVerdict(check.result)} />
      </p>
      {check.output && <Output>{check.output}</Output>}
    </Section>
  );
}

/** A reason often ends with its check's output, which has a section of its own. */
export function Reason({ text, check }: { text: string; check?: CheckRun }) {
  const repeated = `:\n${check?.output}`;
  return <Output>{text.endsWith(repeated) ? text.slice(0, -repeated.length) : text}</Output>;
}
