import { isRefusal, report } from "@awf/client";
import { cardsOf, contentOf } from "./cards.ts";
import { reportText } from "./report-text.ts";
import type { Settings } from "./settings.ts";

/** Slack takes no more responses to one command. */
const MOST_RESPONSES = 5;

export interface SlashCommand {
  readonly user_id: string;
  readonly text: string;
  readonly response_url: string;
}

/** Answers `/awf report [run]`, in messages that only the member who typed it sees. */
export async function answerCommand(settings: Settings, command: SlashCommand): Promise<void> {
  const cards = cardsOf(undefined, await responseTo(settings, command));
  const cut = { footer: "The rest is too long for Slack. `awf report` has all of it." };
  for (const [index, card] of cards.slice(0, MOST_RESPONSES).entries()) {
    const isCut = index === MOST_RESPONSES - 1 && cards.length > MOST_RESPONSES;
    const content = contentOf(isCut ? { ...card, ...cut } : card);
    const response = await fetch(command.response_url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ response_type: "ephemeral", ...content }),
      signal: AbortSignal.timeout(30_000),
    });
    const said = await response.text();
    if (!response.ok) throw new Error(`Slack answered ${response.status} ${said}`);
  }
}

async function responseTo({ allowedUsers }: Settings, { user_id, text }: SlashCommand) {
  // Any member of the workspace can type a command, and the report covers private channels too.
  if (!allowedUsers?.includes(user_id))
    return "The report is only for the members in SLACK_ALLOWED_USERS. Ask whoever runs the bot to add you.";
  const [action, run, ...extra] = text.trim().split(/\s+/);
  if (action !== "report" || extra.length > 0) return "Type /awf report, or /awf report RUN.";
  try {
    return reportText(await report({ cwd: ".", run }));
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return `No report (${error.code}): ${error.message}`;
  }
}
