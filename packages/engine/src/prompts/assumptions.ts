import type { Assumed } from "@awf/core/internal";
import type { AssumedQuestion } from "./briefing.ts";
import { excerpt, lines, listed, quote } from "./quoting.ts";

/** Part of the lesson on `send`, for the peers whose routes allow it. */
export function assumeLesson(peers: readonly string[]): string {
  return `When you ask ${listed(peers)}, add --assume '<your best guess>' after --await-reply if you can work from a guess. If no answer comes soon, your next turn tells you to go on with it.`;
}

export function assumedBlock({ peer, text, assume }: AssumedQuestion): string {
  return lines(
    `${peer} has not yet answered your question ${excerpt(text)}. Go on with your assumption:`,
    quote(assume),
    `If ${peer} answers otherwise, your work from here on is undone. So change nothing outside your worktree: do not push, deploy or publish.`,
  );
}

export function toolUnconfirmed(tool: string, { participant, id }: Assumed): string {
  return `The tool ${tool} cannot be used yet: this work rests on an assumption that ${participant} has not confirmed (question ${id}). Go on without it, and say in your result what is left to do.`;
}

export function acrossAssumption(peer: string, { worktree, participant, id }: Assumed): string {
  return `You cannot message ${peer} now: only one of you works in the worktree ${worktree}, which rests on an assumption that ${participant} has not confirmed (question ${id}). Go on without it.`;
}
