import { setTimeout as sleep } from "node:timers/promises";
import type { Pane, Sighting } from "@awf/harness";
import { refusal } from "../user-hooks.ts";

const SCREEN_POLLS = 40;
const POLL_MS = 50;
const COMPLETED: Sighting = { kind: "ended", ending: { kind: "completed" } };

/**
 * Explains a turn that completed with nothing from the model. `unheard` is its prompt, if that
 * never entered the conversation. Only the screen says why a hook stopped a turn.
 */
export async function explainSilence(pane: Pane, unheard: string | undefined): Promise<Sighting[]> {
  let shown: string | undefined;
  for (let looks = 0; looks < SCREEN_POLLS && shown === undefined; looks++) {
    await sleep(POLL_MS);
    shown = hookReasonOn(await pane.screen());
  }
  const reason = refusal("A hook", shown);
  if (unheard !== undefined) return [{ kind: "refused", text: unheard, reason }, COMPLETED];
  return [shown === undefined ? COMPLETED : { kind: "ended", ending: { kind: "blocked", reason } }];
}

function hookReasonOn(screen: string): string | undefined {
  // Each prompt begins with this sign, and so does the line for typing the next.
  const lastTurn = screen.split(/^›/m).at(-2) ?? "";
  const lines = /^• (?:Blocked by hook|Hook stopped).*((?:\n +\S.*)*)/m.exec(lastTurn)?.[1];
  return lines?.replace(/^\s*└/, "").replace(/\s+/g, " ").trim();
}
