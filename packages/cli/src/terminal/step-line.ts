import { type NextStep, PLACEHOLDER } from "@awf/client/internal/next-steps";

/** The command as it is shown: an answer's ends in a mark for where the text goes. */
export function shownCommand({ action, command }: NextStep): string {
  return action === "answer" || action === "overrule" ? `${command} '${PLACEHOLDER}'` : command;
}

export function stepLine(step: NextStep): string {
  return `  ${step.action === "login" ? "log in" : step.action}: ${shownCommand(step)}`;
}
