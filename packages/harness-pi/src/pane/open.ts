import { setTimeout as sleep } from "node:timers/promises";
import {
  openHookInbox,
  openPaneSession,
  type PaneSession,
  type PaneSessionOptions,
  pastable,
} from "@awf/harness";
import { exitFailure, openingError } from "../failures.ts";
import { checkLoaded, prepareArguments } from "../start-up.ts";
import { turnNotes } from "../turn-notes.ts";
import { panePrelude, ROOM_KEY } from "./extension.ts";
import { PaneWatcher } from "./watch.ts";

const ROOM_TIMEOUT_MS = 2000;
const ROOM_REPEAT_MS = 200;
const ROOM_STEP_MS = 20;

/** pi's terminal interface, with an extension that reports from inside it. */
export async function openInPane(
  executable: string,
  options: PaneSessionOptions,
): Promise<PaneSession> {
  const { cwd, scratch, resume } = options;
  const inbox = openHookInbox(scratch);
  const notes = turnNotes(scratch);
  const prelude = panePrelude(inbox.path);
  const args = await prepareArguments(options, undefined, notes, prelude).catch(
    (cause: unknown) => {
      throw openingError(cause, options.signal);
    },
  );
  const pane = await options.startPane(executable, args);
  const watch = new PaneWatcher(options);

  /** pi's own menus fire no event, but the extension does not answer the key while one is open. */
  async function makeRoom(): Promise<boolean> {
    const before = watch.room;
    for (let waited = 0; watch.room === before; waited += ROOM_STEP_MS) {
      if (waited >= ROOM_TIMEOUT_MS) return false;
      // Repeat the key, because pi drops keys while it starts.
      if (waited % ROOM_REPEAT_MS === 0 && !(await pane.press(ROOM_KEY))) return false;
      await sleep(ROOM_STEP_MS);
    }
    await checkLoaded(watch.room?.commands, options);
    return true;
  }

  return openPaneSession(
    {
      name: "pi",
      pane,
      get ref() {
        const { session } = watch;
        if (session) return { id: session.id, cwd, memo: { file: session.file } };
        // While its question of trust is open, pi has not named its session.
        return resume ?? { id: "unnamed", cwd };
      },
      steers: true,
      look: () => [...inbox.take().flatMap((call) => watch.handle(call)), ...watch.swallowed()],
      state: () => watch.state,
      makeRoom,
      beginTurn: notes.leave,
      pasteFor: (prompt) => pastable(prompt, scratch),
      exitFailure,
      close: inbox.close,
    },
    options,
  );
}
