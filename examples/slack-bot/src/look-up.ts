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
export interface Details
  extends Pick<RunDescription, "held" | "assumptions" | "unreadMessages" | "skippedEvents"> {
  /** What failed in it and which branches are ready, if it has just ended with either. */
  readonly outcome?: { readonly attempt: number; readonly text: string };
  /** The channel for news of the run as a whole: the first that one of its participants names. */
  readonly label?: string;
}

const UNSURE = ["ended", "held", "assumed", "assumption-ended"];

/** By ref, for the runs of which a batch may leave something unsaid, and for those in `assuming`. */
export async function lookUp(
  items: readonly InboxItem[],
  since: string,
  assuming: readonly string[] = [],
): Promise<Map<string, Details>> {
  const unsure = items.filter(
    (it) => UNSURE.includes(it.kind) || (it.kind === "message" && it.via),
  );
  const endings = new Map(items.flatMap((it) => (it.kind === "ended" ? [[it.ref, it]] : [])));
  const found = new Map<string, Details>();
  for (const ref of new Set([...unsure.map((item) => item.ref), ...assuming])) {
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
  const described = await describeRun(run);
  const { attempt, held, unreadMessages, skippedEvents } = described;
  // Only a run with assumptions pays for git's sizes.
  const { assumptions } =
    described.assumptions.length > 0 ? await describeRun({ ...run, diffs: true }) : described;
  const text = attempt === endedAttempt ? outcomeText(await report(run)) : undefined;
  const outcome = text === undefined ? undefined : { attempt, text };
  const label = held || outcome ? await firstChannel(ref) : undefined;
  return { held, assumptions, unreadMessages, skippedEvents, outcome, label };
}

async function firstChannel(run: string): Promise<string | undefined> {
  for await (const entry of entries({ cwd: ".", run })) {
    const channel = entry.type === "participant-connected" ? entry.labels.channel : undefined;
    if (channel !== undefined) return String(channel);
  }
  return undefined;
}
