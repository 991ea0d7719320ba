import type { Waking } from "@awf/client";
import { useState } from "preact/hooks";
import { escapeControls } from "../format.ts";
import { Problem } from "../parts/labels.tsx";
import { holdText } from "../parts/receipt.ts";
import { SendButton } from "../parts/send-button.tsx";
import { post, Refused, reasonOf } from "../state/api.ts";
import { warn } from "../state/warnings.ts";

/** Runs one call at a time, and keeps why the last one failed. */
function useCall(): { busy: boolean; failure: unknown; run(call: () => Promise<unknown>): void } {
  const [state, setState] = useState<{ busy: boolean; failure: unknown }>(IDLE);
  const run = (call: () => Promise<unknown>) => {
    setState({ busy: true, failure: undefined });
    call().then(
      () => setState(IDLE),
      (failure) => setState({ busy: false, failure }),
    );
  };
  return { ...state, run };
}

const IDLE = { busy: false, failure: undefined };

function Failure({ of }: { of: unknown }) {
  return <Problem>{of === undefined ? undefined : reasonOf(of)}</Problem>;
}

interface RetryProps {
  readonly run: string;
  /** The item to retry. By default, every failed item, or the whole run if no item failed. */
  readonly item?: string;
  readonly message?: string;
  onStarted?(): void;
}

/**
 * If the retry would repeat finished work, the button lists that work and asks for a second press.
 */
export function Retry({ run, item, message, onStarted }: RetryProps) {
  const call = useCall();
  const retry = (yes?: true) =>
    call.run(() => post("retry", { run, item, message, yes }).then(onStarted));
  const repeats = stepsToConfirm(call.failure);
  return (
    <>
      <SendButton class={item ? "" : "primary"} disabled={call.busy} onSend={() => retry()}>
        {call.busy ? "Starting…" : "Retry"}
        {item !== undefined && <span class="unseen">{escapeControls(item)}</span>}
      </SendButton>
      {repeats ? (
        <div class="consent" role="alert">
          <p>Nothing has changed yet. This retry would repeat finished work:</p>
          <ul>
            {repeats.map(({ id, description }) => (
              <li key={id}>{escapeControls(description)}</li>
            ))}
          </ul>
          <SendButton class="" disabled={false} onSend={() => retry(true)}>
            Repeat it, and retry
          </SendButton>
        </div>
      ) : (
        <Failure of={call.failure} />
      )}
    </>
  );
}

function stepsToConfirm(failure: unknown): { id: string; description: string }[] | undefined {
  if (!(failure instanceof Refused) || failure.code !== "unconfirmed") return undefined;
  return Object(failure.body).steps;
}

export function Upgrade({ run }: { run: string }) {
  const call = useCall();
  const upgrade = async () => {
    const { waking } = await post<{ waking?: Waking }>("upgrade", { run });
    if (waking?.held) warn(`${run} was upgraded. ${holdText(waking.held)}`);
    else if (waking?.outcome === "failed")
      warn(`${run} was upgraded, but not woken: ${waking.why}`);
  };
  return (
    <>
      <SendButton class="primary" disabled={call.busy} onSend={() => call.run(upgrade)}>
        {call.busy ? "Upgrading…" : "Upgrade"}
      </SendButton>
      <Failure of={call.failure} />
    </>
  );
}

export function Cancel({ run }: { run: string }) {
  const call = useCall();
  const cancel = () => {
    if (!confirm(`Cancel ${run}? Its agents stop, and its questions close.`)) return;
    call.run(() => post("cancel", { run }).catch((error) => warn(reasonOf(error))));
  };
  return (
    <SendButton class="quiet" disabled={call.busy} onSend={cancel}>
      {call.busy ? "Cancelling…" : "Cancel run"}
    </SendButton>
  );
}
