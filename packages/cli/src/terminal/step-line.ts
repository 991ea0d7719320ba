import { type NextStep, PLACEHOLDER } from "@awf/client/internal/next-steps";

/** The command to show. A command that answers ends with a placeholder for the text. */
export function shownCommand({ action, command }: NextStep): string {
  return action === "answer" || action === "overrule" ? `${command} '${PLACEHOLDER}'` : command;
}

export function stepLine(step: NextStep): string {
  return `  ${step.action === "login" ? "log in" : step.action}: ${shownCommand(step)}`;
}
