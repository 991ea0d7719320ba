import type { Pane, PaneCli } from "@awf/harness";
import type { PaneWatcher } from "./watch.ts";

/** Where the cursor is when nothing has been typed. */
const FIRST_COLUMN = 2;
/** The last line of a menu. claude draws a menu before its status file reports one. */
const MENU_FOOT = /\besc to (cancel|close|exit)[^\n]*$/i;
/**
 * claude opens this menu by itself at a usage limit. awf closes it when it next reads the state.
 */
const LIMIT_MENU = /1\. Stop and wait for limit to reset[^❯]*esc to cancel\s*$/i;
/** A busy claude still shows a menu after Escape, and a second Escape would open its rewind menu. */
const ESCAPE_AGAIN_MS = 8000;

/** How awf types into claude's prompt box. */
export function promptBox(
  pane: Pane,
  watch: PaneWatcher,
): Pick<PaneCli, "state" | "makeRoom" | "afterPaste" | "holdsUnsent"> {
  let submissions = 0;
  let escapedAt = -Infinity;
  async function closeLimitMenu(): Promise<void> {
    if (!LIMIT_MENU.test(await pane.screen())) return;
    if (performance.now() - escapedAt < ESCAPE_AGAIN_MS) return;
    escapedAt = performance.now();
    await pane.press("Escape");
  }
  return {
    async state() {
      const { state } = watch;
      if (state === "dialog") await closeLimitMenu();
      else escapedAt = -Infinity;
      return state;
    },
    async makeRoom() {
      const [{ column }, screen] = await Promise.all([pane.terminal(), pane.screen()]);
      // Backspace leaves shell mode. A stashed draft comes back once the next prompt is sent.
      return !MENU_FOOT.test(screen) && pane.press(column === FIRST_COLUMN ? "BSpace" : "C-s");
    },
    afterPaste(pasted) {
      submissions = watch.submissions;
      // claude marks any long paste as quoted text, which its model need not obey.
      const short = pasted.length < 800 && pasted.split("\n").length <= 3;
      return short ? undefined : " (That is my own message to you. Act on it.)";
    },
    // For a moment after its start or a dialog, claude takes no Enter.
    holdsUnsent: async () =>
      !MENU_FOOT.test(await pane.screen()) && !watch.tookPromptAfter(submissions),
  };
}
