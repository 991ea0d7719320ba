import type { Hold } from "@awf/client";
import { runLink } from "../state/place.ts";
import { Command } from "./command.tsx";
import { RunName, Text } from "./labels.tsx";

/** Why a run is held, and the command that resumes it. */
export function HoldCard({ run, held }: { run: string; held: Hold }) {
  return (
    <section class="card hold" aria-label={`${run} is held`} tabIndex={-1} data-stop>
      <header>
        <span>
          <b>Held</b> ({held.code})
        </span>
        <a href={runLink(run)}>
          <RunName run={run} />
        </a>
      </header>
      <Text>{held.why}</Text>
      <p class="aside">Answers, messages and events are kept. To go on, in a terminal:</p>
      {held.login !== undefined && <Command step={{ label: "Log in", command: held.login }} />}
      <Command step={{ label: "Go on", command: held.next }} />
    </section>
  );
}
