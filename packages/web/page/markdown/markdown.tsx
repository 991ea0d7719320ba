import { toJsxRuntime } from "hast-util-to-jsx-runtime";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Fragment, jsx, jsxs } from "preact/jsx-runtime";
import { Text } from "../parts/labels.tsx";
import { Diff } from "./diff.tsx";
import { safeTree } from "./safe-tree.ts";

/**
 * The parser takes quadratic time on nested markup, so a text over these limits is shown unparsed.
 */
const MOST = { characters: 40_000, marks: 3000 };

/** Renders an agent's Markdown, which can run no script and load no resource. */
export function Markdown({ text }: { text: string }) {
  const content = useMemo(() => rendered(text) ?? <Text>{text}</Text>, [text]);
  return (
    <div class="markdown" dir="auto">
      {content}
    </div>
  );
}

function rendered(text: string): ComponentChildren {
  if (text.length > MOST.characters || text.split(/[*_~>[]/).length > MOST.marks) return undefined;
  try {
    const components = { pre: CodeBlock };
    const runtime = { Fragment, jsx, jsxs, elementAttributeNameCase: "html" } as const;
    return toJsxRuntime(safeTree(text), { ...runtime, components });
  } catch {
    // Quotes or lists nested thousands deep overflow the stack.
    return undefined;
  }
}

function CodeBlock({ class: kind, children = "" }: { class?: string; children?: string }) {
  if (kind === "diff") return <Diff text={children} />;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <pre class="code-block" dir="ltr" tabIndex={0}>
      <code>{children}</code>
    </pre>
  );
}
