import type { NextStep } from "@awf/client";
import { useRef, useState } from "preact/hooks";
import { escapeControls } from "../format.ts";
import { Icon } from "./icon.tsx";

const OUTCOMES = { none: "", copied: "Copied", selected: "Selected: copy it yourself" };

/** A next step's command, with a button that copies it. */
export function Command({
  step: { label, command },
}: {
  step: Pick<NextStep, "label" | "command">;
}) {
  const code = useRef<HTMLElement>(null);
  const [outcome, setOutcome] = useState<keyof typeof OUTCOMES>("none");
  async function copy() {
    try {
      await navigator.clipboard.writeText(command);
      setOutcome("copied");
    } catch {
      // Over plain HTTP, as from a phone, a page has no clipboard and can only copy a selection.
      if (code.current) getSelection()?.selectAllChildren(code.current);
      setOutcome(document.execCommand("copy") ? "copied" : "selected");
    }
  }
  return (
    <div class="to-copy">
      <code ref={code}>{escapeControls(command)}</code>
      <button
        type="button"
        class="quiet square"
        aria-label={`Copy the command: ${label}`}
        title={`Copy the command: ${label}`}
        onClick={copy}
        onBlur={() => setOutcome("none")}
      >
        <Icon name={outcome === "copied" ? "check" : "copy"} />
      </button>
      <span role="status">{OUTCOMES[outcome]}</span>
    </div>
  );
}
