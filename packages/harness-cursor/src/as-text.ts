/** A slash command, a shell command, a hand-over to Cursor's cloud, or a word that quits. */
const LIKE_A_COMMAND = /^\s*([/!&]|(exit|quit)\s*$)/i;
const CONTROLS = /(?![\t\n])\p{Cc}/gu;
const FIRST_CONTROL_PICTURE = 0x2400;

/** Words that cursor passes on to its model. It has no documented way to escape a command. */
export function asText(prompt: string): string {
  return LIKE_A_COMMAND.test(prompt) ? `Message: ${prompt}` : prompt;
}

/** A paste cannot carry control characters, so each becomes its symbol, such as ␛. */
export function withVisibleControls(prompt: string): string {
  return prompt.replaceAll("\r\n", "\n").replace(CONTROLS, (control) => {
    const code = control.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(FIRST_CONTROL_PICTURE + code) : "\uFFFD";
  });
}
