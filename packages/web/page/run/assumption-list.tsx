import type { AssumptionDescription, RunDescription } from "@awf/client";
import { diffAndCostText } from "@awf/client/internal/figures";
import { useState } from "preact/hooks";
import { escapeControls } from "../format.ts";
import { AssumptionOutcome } from "../inbox/assumption.tsx";
import { Patches } from "./panel/changes.tsx";

const LOOKS = {
  open: "parked",
  confirmed: "completed",
  stands: "completed",
  overruled: "failed",
  lapsed: "failed",
  withdrawn: "",
};

/** Newest first. An open assumption is answered on its question's card, and not here. */
export function AssumptionList({ run }: { run: RunDescription }) {
  if (run.assumptions.length === 0) return null;
  return (
    <section class="panel commands assumptions" aria-label="Assumptions">
      <h2>Assumptions</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <ul tabIndex={0}>
        {[...run.assumptions].reverse().map((assumption) => (
          <Row key={assumption.id} run={run.ref} assumption={assumption} />
        ))}
      </ul>
    </section>
  );
}

function Row({ run, assumption }: { run: string; assumption: AssumptionDescription }) {
  const { id, agent, item, question, assume, status, answer, by, diff } = assumption;
  const [showsDiff, setShowsDiff] = useState(false);
  const resting = diffAndCostText(assumption);
  return (
    <li>
      <b dir="auto">{escapeControls(assume)}</b>
      <span class={`status ${LOOKS[status]}`}>{status}</span>
      <p>
        {escapeControls(`${agent}${item === undefined ? "" : `, in ${item},`} asked: ${question}`)}
      </p>
      {answer !== undefined && <p>{escapeControls(`${by} answered: ${answer}`)}</p>}
      {status !== "confirmed" && <AssumptionOutcome assumption={assumption} />}
      <p>{resting}</p>
      {diff && diff.files > 0 && (
        <div>
          <button
            type="button"
            class="plain"
            aria-expanded={showsDiff}
            onClick={() => setShowsDiff(!showsDiff)}
          >
            {showsDiff ? "Hide the diff" : "Show the diff"}
          </button>
          {showsDiff && <Patches run={run} assumption={id} version={resting} bare />}
        </div>
      )}
    </li>
  );
}
