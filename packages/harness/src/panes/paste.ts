import { randomUUID } from "node:crypto";
import { runTmux, type TmuxServer } from "./tmux.ts";

export interface PaneAddress extends TmuxServer {
  /** tmux's id for the pane, such as `%3`: what `$TMUX_PANE` holds inside it. */
  readonly pane: string;
}

/**
 * Control characters except tab and line feed. An escape could end the paste and make the rest
 * keys.
 */
export const CONTROLS: RegExp = /(?![\t\n])\p{Cc}/gu;

/** Pastes `text` into any tmux server's pane and presses Enter. False when the pane is gone. */
export async function submitTo(address: PaneAddress, text: string): Promise<boolean> {
  return (await paste(address, text)) && press(address, ["Enter"]);
}

export async function paste(address: PaneAddress, text: string): Promise<boolean> {
  const { pane } = address;
  const input = text.replace(CONTROLS, "");
  if (!/^%\d+$/.test(pane)) return false;
  if (input === "") return press(address, []);
  const buffer = `awf-${randomUUID()}`;
  const { ok, output } = await runTmux(
    address,
    [
      ["load-buffer", "-b", buffer, "-"],
      leaveCopyMode(pane),
      // A paste into a dead pane crashes some versions of tmux.
      ["if-shell", "-F", "-t", pane, "#{pane_dead}", "display-message -p dead"].concat(
        `paste-buffer -p -d -b ${buffer} -t ${pane}`,
      ),
    ],
    { input },
  );
  if (ok && output === "") return true;
  await runTmux(address, [["delete-buffer", "-b", buffer]]);
  return false;
}

export async function press(address: PaneAddress, keys: readonly string[]): Promise<boolean> {
  const { pane } = address;
  return (await runTmux(address, [leaveCopyMode(pane), ["send-keys", "-t", pane, ...keys]])).ok;
}

/** Scrolling back puts a pane in copy mode, which would swallow the keys. */
function leaveCopyMode(pane: string): string[] {
  return ["copy-mode", "-q", "-t", pane];
}
