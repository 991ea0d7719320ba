/**
 * Variables that describe a terminal, a login session or the program that started awf. A process
 * that wakes a run often lacks them, and that is harmless.
 */
const OF_THE_SESSION =
  /^(?:(?:TERM|TMUX|SSH_|LC_|LESS|LS_?COLORS|COLOR|XDG_(?:SESSION|SEAT|VTNR|CURRENT)|DBUS_|GNOME_|ITERM_|KITTY_|VSCODE_|VTE_|WT_|XPC_|__CF|npm_|CLAUDE_CODE_(?:ENTRYPOINT|SSE_PORT|SESSION)|CODEX_(?:SANDBOX|THREAD)|CURSOR_(?:AGENT|TRACE)).*|CLAUDECODE|(?:WAYLAND_)?DISPLAY|(?:NO|FORCE)_COLOR|COLUMNS|LINES|EDITOR|VISUAL|PAGER|LANG|MAIL|INIT_CWD|STY|WINDOWID)$/;

/** Variables that choose a model provider, connect to it, or locate a harness's own files. */
const OF_A_PROVIDER =
  /^(?:ANTHROPIC|OPENAI)_|_(?:API_KEY|BASE_URL|PROXY|CA_CERTS|CONFIG_DIR)$|^(?:HOME|XDG_CONFIG_HOME|SSL_CERT_FILE)$/i;

/** Sorts the variables that an attempt lacks by whether they explain why `harness` failed. */
export function suspectVariables(
  lacking: readonly string[],
  harness: string,
  reason: string,
): { readonly likely: string[]; readonly possible: string[] } {
  const words = new Set(reason.split(/\W+/));
  const ownPrefix = `${harness.toUpperCase().replace(/\W/g, "_")}_`;
  const isLikely = (name: string): boolean =>
    words.has(name) || name.startsWith(ownPrefix) || OF_A_PROVIDER.test(name);
  const names = lacking.filter((name) => !OF_THE_SESSION.test(name));
  return { likely: names.filter(isLikely), possible: names.filter((name) => !isLikely(name)) };
}
