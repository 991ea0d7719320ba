import type { Pane, PaneCli } from "@awf/harness";
import type { Watch } from "./watch.ts";

/** Where the cursor is when nothing has been typed. */
const FIRST_COLUMN = 2;
/** The last line of a menu, which is drawn before the status file tells of it. */
const MENU_FOOT = /\besc to (cancel|close|exit)[^\n]*$/i;

/** How awf types into claude's prompt box. */
export function promptBox(
  pane: Pane,
  watch: Watch,
): Pick<PaneCli, "makeRoom" | "afterPaste" | "holdsUnsent"> {
  const isEmpty = async () => (await pane.terminal()).column === FIRST_COLUMN;
  let pastedAt = 0;
  return {
    async makeRoom() {
      const [empty, screen] = await Promise.all([isEmpty(), pane.screen()]);
      // Backspace leaves shell mode. A stashed draft comes back once the next prompt is sent.
      return !MENU_FOOT.test(screen) && pane.press(empty ? "BSpace" : "C-s");
    },
    afterPaste(pasted) {
      pastedAt = Date.now();
      // claude marks all but a short paste as quoted matter, which its model need not obey.
      const short = pasted.length < 800 && pasted.split("\n").length <= 3;
      return short ? undefined : " (That is my own message to you. Act on it.)";
    },
    // For a moment after a dialog, claude takes no Enter.
    holdsUnsent: async () => !(await isEmpty()) && watch.idleSince(pastedAt),
  };
}
