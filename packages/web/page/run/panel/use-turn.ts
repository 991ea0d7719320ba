import type { TurnDescription, TurnSummary } from "@awf/client";
import { useEffect, useState } from "preact/hooks";
import type { TurnAddress } from "../../state/address.ts";
import { get, reasonOf } from "../../state/api.ts";

/**
 * An agent's output is not in the record, so the stream reports no change and the page must poll.
 */
const POLL_MS = 1500;

interface Shown {
  readonly turn?: TurnDescription;
  readonly problem?: string;
}

/** Loads a turn. Reloads when its summary changes, and polls while the turn is running. */
export function useTurn(run: string, { agent, turn }: TurnAddress, summary?: TurnSummary): Shown {
  const [shown, setShown] = useState<Shown>({});
  useEffect(() => {
    let isCurrent = true;
    let timer: number | undefined;
    const load = async () => {
      const next: Shown = await get<TurnDescription>("turn", { run, agent, turn }).then(
        (loaded) => ({ turn: loaded }),
        (error) => ({ problem: reasonOf(error) }),
      );
      if (!isCurrent) return;
      setShown(next);
      if (summary && !summary.ending) timer = window.setTimeout(load, POLL_MS);
    };
    void load();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(summary)]);
  return shown;
}
