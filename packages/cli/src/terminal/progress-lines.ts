import { join } from "node:path";
import { attachStep } from "@awf/client/internal/next-steps";
import {
  type AgentRuntime,
  type Entry,
  type EntryOf,
  formatDuration,
  type RunState,
} from "@awf/core";
import { unreadBehindQuestions, untakenEvents } from "@awf/core/internal";
import { assumedLines, assumptionEndLines } from "./assumption-lines.ts";
import { checkLines } from "./check-lines.ts";
import { commandLines } from "./command-lines.ts";
import { endingLines } from "./ending-lines.ts";
import { heldLines, pastHoldLines } from "./held-lines.ts";
import { landingLines } from "./landing-lines.ts";
import { localTime } from "./local-time.ts";
import { answerHints, questionBody, unreadLine } from "./message-lines.ts";
import { headline, quoted } from "./quoting.ts";
import { requestEndLines, requestLines } from "./request-lines.ts";
import { restoreLines } from "./restore-lines.ts";
import { rewoundLines } from "./rewind-lines.ts";

export interface ProgressContext {
  /** The latest state known, so that only a question still open is shown with its command. */
  readonly state: RunState;
  /** The flags with which a command typed in this shell finds the run. */
  readonly place: readonly string[];
  /** Where the record was found. By default, where the latest attempt had it. */
  readonly runRoot?: string;
}

export const REHEARSAL_NOTICE =
  "! This is a rehearsal: scripts play the agents, and no model is called.";

/** The lines that `awf run` and `awf logs` print for an entry. Bookkeeping entries print none. */
export function progressLines(entry: Entry, context: ProgressContext): string[] {
  switch (entry.type) {
    case "attempt-started":
      if (entry.restarted) return [`▶ ${context.state.ref} restarted (attempt ${entry.attempt})`];
      return [
        `▶ ${context.state.ref} ${entry.how ? LATER_ATTEMPTS[entry.how] : "started"} (attempt ${entry.attempt})${entry.launch.remote ? ` on ${entry.launch.remote.worker}` : ""}`,
        ...(entry.launch.rehearse === undefined ? [] : [REHEARSAL_NOTICE]),
      ];
    case "created":
      return [
        `· ${context.state.ref} was created by ${entry.launch.events ? "an event" : "its schedule"}`,
      ];
    case "detached":
      return [`· ${context.state.ref} goes on in the background`];
    case "submitted":
      return [`· ${context.state.ref} waits for a worker`];
    case "session-lost":
      return headline(
        `! ${entry.agent}'s session ${entry.deleted ? "is gone" : `stayed on ${entry.on}`}, so a new one is given its task and conversation from the record`,
      );
    case "wake-failed": {
      const where = entry.worker === undefined ? "" : ` on ${entry.worker}`;
      // If the run is now held, the `held` entry prints the reason.
      const why = entry.held ? "" : `: ${entry.reason}`;
      return headline(`✗ ${context.state.ref} could not be woken${where}${why}`);
    }
    case "diverged": {
      const from = entry.step === "" ? "the start" : entry.step.replace(/\/$/, "");
      const what = entry.stale === "all" ? "everything runs" : "turns run";
      return headline(`! ${what} anew from ${from}: ${entry.reason}`);
    }
    case "rewound":
      return rewoundLines(entry);
    case "retry-requested":
      return headline(`· retry requested: ${entry.items.map(({ key }) => key).join(", ")}`);
    case "upgraded":
      return [`· ${context.state.ref} was upgraded to its workflow's new code`];
    case "held": {
      const { ref, lastHold, updatedAt } = context.state;
      // A follower reads this entry before the end of its attempt, which sets `lastHold`.
      const stands = lastHold?.why === entry.why || updatedAt === entry.at;
      return (stands ? heldLines : pastHoldLines)(ref, entry);
    }
    case "files-changed":
      return ["· the workflow's files have changed"];
    case "item-ended":
      return entry.error && !entry.cancelled
        ? headline(`✗ item ${entry.key ?? entry.branch}: ${entry.error.message}`)
        : [];
    case "event": {
      const { id, name, from } = entry.event;
      const isUntaken = untakenEvents(context.state).some((event) => event.id === id);
      const skipped = isUntaken ? ", skipped: the run ended without waiting for it" : "";
      return headline(`● event ${name} from ${from} (${id})${skipped}`);
    }
    case "race-won":
      return headline(`· ${entry.winner.key} came first`);
    case "timer-set":
      return headline(`· timer ${entry.name} is set for ${localTime(entry.time)}`);
    case "post":
      return [`● the workflow posts to ${entry.participant} (${entry.id}):`, ...quoted(entry.text)];
    case "request":
      return requestLines(entry, context);
    case "request-ended":
      return requestEndLines(entry);
    case "cancel-requested":
      return ["! cancel requested"];
    case "attempt-ended":
      return entry.restarted ? [] : endingLines(context.state.ref, entry.ending);
    case "log":
      return headline(
        `${entry.skipped ? "!" : "·"} ${entry.message}${entry.fields ? ` ${JSON.stringify(entry.fields)}` : ""}`,
      );
    case "stage-started":
      return [`▶ stage ${entry.stage}`];
    case "stage-ended": {
      const { result, stage } = entry;
      if (!result.ok) return headline(`✗ stage ${stage}: ${result.reason}`);
      return headline(`✓ stage ${stage}${after(result.summary)}`);
    }
    case "call-started":
      return [`▶ call ${entry.child} (${entry.workflow})`];
    case "call-ended": {
      const { result, child } = entry;
      return result.ok ? [`✓ call ${child}`] : headline(`✗ call ${child}: ${result.reason}`);
    }
    case "agent-opened":
      return [`· ${entry.agent} ${openingText(entry, context)}`];
    case "session-changed": {
      const { agent, how, runtime } = entry;
      if (how === "set") return headline(`· ${agent} switched to ${runtimeText(runtime)}`);
      return [`· ${agent} was ${how === "fork" ? "forked" : "compacted"}`];
    }
    case "retry-scheduled":
      return headline(
        `! ${entry.agent} tries again in ${formatDuration(entry.retryAt - entry.at)}: ${entry.reason}`,
      );
    case "limit-reached":
      return headline(
        `! ${entry.agent} has met a usage limit of ${entry.runtime}: ${entry.reason}`,
      );
    case "limit-awaited":
      return headline(
        `· ${entry.agent} waits until ${localTime(entry.until)} for the limit to reset`,
      );
    case "handed-over":
      return headline(
        `! ${entry.runtime.name} takes over ${entry.agent} from ${entry.from}: ${entry.reason}`,
      );
    case "agent-closed":
      return headline(`· ${entry.agent} closed: ${entry.reason}`);
    case "participant-connected":
      return [`· ${entry.participant} connected`];
    case "participant-released":
      return headline(`· ${entry.participant} released: ${entry.reason}`);
    case "route-opened": {
      const { from, to, both, purpose } = entry.grant;
      return headline(`· route ${from} ${both ? "↔" : "→"} ${to}: ${purpose}`);
    }
    case "message":
      return messageLines(entry, context);
    case "question-expired":
      return headline(`! ${entry.from}'s question ${entry.id} closed unanswered: ${entry.detail}`);
    case "assumed":
      return assumedLines(entry.agent, entry.id, entry.assume);
    case "assumption-ended":
      return assumptionEndLines(`assumption ${entry.id}`, entry.end.kind, entry.ref);
    case "undelivered":
      return headline(`! message ${entry.id} did not reach ${entry.to}: ${entry.reason}`);
    case "asked":
      return [`● ${entry.from} asks its user:`, ...questionBody(entry.text, entry.options)];
    case "ask-ended": {
      const { from, end } = entry;
      if (end.kind === "answered") return [`● the user answers ${from}:`, ...quoted(end.text)];
      return [
        end.kind === "nobody" ? `! nobody answered ${from}` : `· ${from}'s question is withdrawn`,
      ];
    }
    case "word":
      return [`● the user tells ${entry.agent}:`, ...quoted(entry.text)];
    case "operation-started":
      return entry.cause
        ? [`▶ ${entry.agent} reads a message from ${entry.cause.message.from}`]
        : headline(`▶ ${entry.agent} works${after(entry.label)}`);
    case "turn-started":
      return entry.kind === "first" ? [] : [`· ${entry.agent} ${LATER_TURNS[entry.kind]}`];
    case "tool-called": {
      const { agent, call } = entry;
      if (call.ok) return [`· ${agent} called ${call.name}`];
      return headline(`! ${agent} called ${call.name}, which failed: ${call.error}`);
    }
    case "command-started":
    case "command-ended":
      return commandLines(entry, folderOf(context));
    case "check-changed":
    case "check-started":
    case "check-ended":
      return checkLines(entry);
    case "operation-ended":
      return outcomeLines(entry);
    case "landing-started":
    case "landing-merging":
    case "landing-judged":
    case "landing-blocked":
    case "landing-given-up":
    case "landing-ended":
      return landingLines(entry);
    case "worktree-made":
      return headline(`· worktree ${entry.key} is on ${entry.branch}, in ${entry.path}`);
    case "restore-started":
    case "restore-ended":
      return restoreLines(entry);
    case "step-started":
    case "step-ended":
    case "route-closed":
    case "messages-shown":
    case "result-accepted":
    case "turn-ended":
    case "worktree-started":
    case "checkpoint-saved":
    case "folder-confined":
    case "caught-up":
    case "wait-started":
    case "items-listed":
    case "item-started":
    case "step-kept":
    case "batch-opened":
    case "batch-acknowledged":
    case "timer-cancelled":
      return [];
  }
}

/** A remote run's files are on its workers. */
function folderOf({ state, runRoot }: ProgressContext): string | undefined {
  const launch = state.start?.launch;
  const root = runRoot ?? launch?.runRoot;
  return root === undefined || launch?.remote ? undefined : join(root, state.ref);
}

const LATER_ATTEMPTS = {
  continue: "continued",
  redo: "started afresh",
  retry: "retried",
  wake: "woken",
};

const LATER_TURNS = {
  resumed: "goes on",
  recovery: "picks up a turn that was cut short",
  "sent-on": "is sent on by a hook",
  fix: "is sent back to mend its work",
  nudge: "gave no answer, and is nudged",
  reminder: "is reminded of a reply that it owes",
};

function messageLines(entry: EntryOf<"message">, context: ProgressContext): string[] {
  const { id, from, to, text, asks, answers, author } = entry;
  const sender = author === undefined ? from : `${from} (${author})`;
  if (!asks) {
    const action = answers === undefined ? `tells ${to} (${id})` : `answers ${to} (${answers})`;
    const unread = unreadBehindQuestions(context.state).filter((message) => message.id === id);
    return [...headline(`● ${sender} ${action}:`), ...quoted(text), ...unread.map(unreadLine)];
  }
  const open = entry.participant === undefined ? undefined : context.state.questions.get(id);
  return [
    `● ${from} ${answers === undefined ? "asks" : "answers and asks"} ${to} (${id}):`,
    ...questionBody(text, asks.options),
    ...(open ? answerHints(open, context) : []),
  ];
}

function outcomeLines({ agent, outcome }: EntryOf<"operation-ended">): string[] {
  if (outcome.kind === "answered" || outcome.kind === "done") return [`✓ ${agent} ${outcome.kind}`];
  const login = outcome.kind === "failed" && outcome.login ? [`  log in: ${outcome.login}`] : [];
  return [...headline(`✗ ${agent} ${outcome.kind}: ${outcome.reason}`), ...login];
}

function runtimeText({ harness, model, effort }: AgentRuntime): string {
  return [harness, model, effort].filter(Boolean).join(" ");
}

function after(detail: string | undefined): string {
  return detail ? `: ${detail}` : "";
}

function openingText(
  { agent, runtime }: EntryOf<"agent-opened">,
  { state, place }: ProgressContext,
): string {
  if (runtime.placement === "caller") return "is the calling session";
  const attach = attachStep(state.ref, agent, place).command;
  return `opened on ${runtimeText(runtime)}${runtime.placement ? `, in a pane: ${attach}` : ""}`;
}
