import {
  describeRun,
  entries,
  type InboxItem,
  isRefusal,
  type RunDescription,
  report,
} from "@awf/client";
import { outcomeText } from "./report-text.ts";

/** What no inbox item says about a run, as it stands now. */
export interface Details extends Pick<RunDescription, "held" | "unreadMessages" | "skippedEvents"> {
  /** What failed in it and which branches are ready, if it has just ended with either. */
  readonly outcome?: { readonly attempt: number; readonly text: string };
  /** The channel for news of the run as a whole: the first that one of its participants names. */
  readonly label?: string;
}

/** By ref, for the runs of which a batch may leave something unsaid. */
export async function lookUp(
  items: readonly InboxItem[],
  since: string,
): Promise<Map<string, Details>> {
  const unsure = items.filter(
    (it) => it.kind === "ended" || it.kind === "held" || (it.kind === "message" && it.via),
  );
  const endings = new Map(items.flatMap((it) => (it.kind === "ended" ? [[it.ref, it]] : [])));
  const found = new Map<string, Details>();
  for (const ref of new Set(unsure.map((item) => item.ref))) {
    const ending = endings.get(ref);
    const isNews = ending && ending.outcome !== "parked" && ending.at >= since;
    try {
      found.set(ref, await detailsOf(ref, isNews ? ending.attempt : undefined));
    } catch (error) {
      // It was pruned meanwhile, or a newer awf wrote it. Its items are still shown.
      if (!isRefusal(error, "no-run") && !isRefusal(error, "unsupported-version")) throw error;
    }
  }
  return found;
}

async function detailsOf(ref: string, endedAttempt: number | undefined): Promise<Details> {
  const run = { cwd: ".", run: ref };
  const { attempt, held, unreadMessages, skippedEvents } = await describeRun(run);
  const text = attempt === endedAttempt ? outcomeText(await report(run)) : undefined;
  const outcome = text === undefined ? undefined : { attempt, text };
  const label = held || outcome ? await firstChannel(ref) : undefined;
  return { held, unreadMessages, skippedEvents, outcome, label };
}

async function firstChannel(run: string): Promise<string | undefined> {
  for await (const entry of entries({ cwd: ".", run })) {
    const channel = entry.type === "participant-connected" ? entry.labels.channel : undefined;
    if (channel !== undefined) return String(channel);
  }
  return undefined;
}
