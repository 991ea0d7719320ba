import type { Briefing } from "./briefing.ts";
import { heredoc, inputForm } from "./input-forms.ts";
import { messageBlocks } from "./messages.ts";
import { nobodyAnswered } from "./own-questions.ts";
import { inline, paragraphs } from "./quoting.ts";

/** The whole prompt of one turn. It teaches only the commands that this turn can use. */
export function turnPrompt(briefing: Briefing, wfa: string): string {
  return paragraphs(
    briefing.instructions,
    briefing.recap,
    opening(briefing),
    briefing.added,
    ...messageBlocks(briefing.messages),
    ...briefing.unanswered.map(
      ({ peer, question, detail }) =>
        `No answer from ${peer} to your question ${question}: ${detail}. Go on without it.`,
    ),
    ...briefing.unreported.map(({ text }) => nobodyAnswered(text)),
    replying(briefing, wfa),
    sending(briefing, wfa),
    calling(briefing, wfa),
    briefing.canAsk &&
      `For what only your user can settle, run \`${wfa} ask [--option TEXT]... '<question>'\`.`,
    finishing(briefing, wfa),
  );
}

function opening(briefing: Briefing): string | undefined {
  const { kind, task } = briefing;
  switch (kind) {
    case "first":
      return task?.prompt;
    case "nudge":
      return (
        task?.nudge ?? "Your turn ended with no result, and the workflow cannot go on without one."
      );
    case "reminder":
      return "Your turn ended with a question unanswered. This is the only reminder.";
    case "recovery":
      return recovery(briefing);
    case "resumed":
    case "sent-on":
      return undefined;
  }
}

/** The session may hold all of the turn that was cut short, or none of it. */
function recovery({ task, progress }: Briefing): string {
  const accepted = [
    ...(progress?.sent ?? []).map(
      ({ command, to, id, text }) =>
        `- wfa ${command} to ${to} (${id}): ${inline(text.slice(0, 80))}`,
    ),
    ...(progress?.toolCalls ?? []).map(({ name }) => `- wfa tool ${name}`),
  ];
  return paragraphs(
    "Your last turn was interrupted. Check what you already did before you redo anything.",
    accepted.length > 0 &&
      ["These commands were accepted, so do not repeat them:", ...accepted].join("\n"),
    task && `Your task is still this:\n${task.prompt}`,
  );
}

function replying({ owes, task, canAwait }: Briefing, wfa: string): string | undefined {
  if (owes.length === 0) return undefined;
  return [
    ...[...new Set(owes)].map(
      (peer) =>
        `${peer} waits for your reply. Run:\n${heredoc(`${wfa} reply ${peer}`, "<your answer>")}`,
    ),
    canAwait && "To ask something back in the reply, put --await-reply before the name.",
    task && "Replying does not finish your task: go on with it afterwards.",
  ]
    .filter(Boolean)
    .join("\n");
}

function sending({ peers, canAwait }: Briefing, wfa: string): string | undefined {
  const reachable = peers.filter(({ can }) => can !== "reply");
  const [first, second] = reachable;
  if (!first) return undefined;
  const name = second ? "<name>" : first.peer;
  return [
    "You may message:",
    ...reachable.map(({ peer, state, purpose }) =>
      state === "outside" ? `- ${peer} (outside the run): ${purpose}` : `- ${peer}: ${purpose}`,
    ),
    heredoc(`${wfa} send ${name}`, "<your message>"),
    canAwait &&
      "To ask a question, put --await-reply before the name (and --option TEXT for each choice, if any). It does not block: do what needs no answer, then end your turn with no result. The answer starts your next turn.",
    `\`${wfa} peers\` shows what each is doing.`,
  ]
    .filter(Boolean)
    .join("\n");
}

function calling({ tools }: Briefing, wfa: string): string | undefined {
  if (tools.size === 0) return undefined;
  const forms = [...tools].map(([name, { description, input }]) => {
    const command = `${wfa} tool ${name}`;
    return `- ${description}\n${input ? inputForm(command, input) : command}`;
  });
  return ["The workflow gives you these tools, as shell commands:", ...forms].join("\n");
}

function finishing({ task, owes }: Briefing, wfa: string): string {
  if (!task) {
    return owes.length > 0
      ? "Once you have replied, end your turn."
      : "Do what this calls for, then end your turn. It needs no result or acknowledgement.";
  }
  const command = `${wfa} result`;
  const form = task.schema ? inputForm(command, task.schema) : heredoc(command, "<your answer>");
  return `When your task is done, hand back its result with this shell command, then end your turn. Nothing else reaches the workflow.\n${form}`;
}
