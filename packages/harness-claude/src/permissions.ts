/** The agent edits its folder and runs commands. Anything more is a `permission` event. */
export function permissionFlags(channel: string): string[] {
  return [
    "--permission-prompt-tool=stdio",
    "--permission-mode=acceptEdits",
    "--allowedTools=Bash",
    // Leaving plan mode takes an approval, so an agent that entered it could never edit again.
    "--disallowedTools=EnterPlanMode",
    // Keeps `wfa` working for users who have turned claude's sandbox on.
    `--add-dir=${channel}`,
  ];
}
