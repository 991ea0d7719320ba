import type { RunDescription } from "@awf/client";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { escapeControls } from "../../format.ts";
import { Icon } from "../../parts/icon.tsx";
import type { RunPart } from "../../state/address.ts";
import { place, runLink } from "../../state/place.ts";
import { ItemDetails } from "./item-details.tsx";
import { TurnDetails } from "./turn-details.tsx";

/** A dialog over the run's page, for the turn or the item that the URL names. */
export function PartPanel({ run }: { run: RunDescription }) {
  const { item, turn }: RunPart = place.value.view === "run" ? place.value : {};
  if (!turn && item === undefined) return null;
  const title = escapeControls(turn ? `${turn.agent}, turn ${turn.turn}` : `Item ${item}`);
  return (
    <Sheet title={title} run={run}>
      {turn ? (
        <TurnDetails key={title} run={run} address={turn} />
      ) : (
        <ItemDetails key={title} run={run} itemKey={item ?? ""} />
      )}
    </Sheet>
  );
}

function Sheet(props: { title: string; run: RunDescription; children: ComponentChildren }) {
  const { title, run } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Only `close` gives the focus back to where it was.
    return () => element?.close();
  }, []);
  // The focused link was removed with the previous content, so put the focus back in the dialog.
  useLayoutEffect(() => {
    dialog.current?.focus();
    dialog.current?.scrollTo(0, 0);
  }, [title]);
  const leave = () => {
    location.hash = runLink(run.ref);
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape does what a click on the backdrop does.
    <dialog
      ref={dialog}
      class="sheet"
      aria-label={title}
      tabIndex={-1}
      onClose={({ currentTarget }) => currentTarget.isConnected && leave()}
      onClick={({ target }) => target === dialog.current && leave()}
    >
      <div>
        <div class="heading">
          <h2>{title}</h2>
          {run.rehearsal && <span class="tag">rehearsal</span>}
          <button type="button" class="quiet square" aria-label="Close" onClick={leave}>
            <Icon name="cross" />
          </button>
        </div>
        {props.children}
      </div>
    </dialog>
  );
}
