import type { Hold } from "@awf/client";
import { inert } from "../format.ts";
import { runLink } from "../state/place.ts";
import { RunName, Text } from "./labels.tsx";

/** Why a run cannot go on, and the command that takes it on. */
export function HoldCard({ run, held, inInbox }: { run: string; held: Hold; inInbox?: boolean }) {
  return (
    <section class="card hold" aria-label={`${run} is held`} tabIndex={-1} data-stop>
      <header>
        <span>
          <b>Held</b> ({held.code})
        </span>
        {inInbox && (
          <a href={runLink(run)}>
            <RunName run={run} />
          </a>
        )}
      </header>
      <Text>{held.why}</Text>
      <p class="aside">Answers, messages and events are kept. To go on, run this in a terminal:</p>
      <pre>{inert(held.next)}</pre>
    </section>
  );
}
