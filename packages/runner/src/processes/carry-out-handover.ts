import { endWithParent, type Handover, receiveHandover, sendAnswer } from "@awf/client/internal";
import { AwfError, isAwfError, messageOf } from "@awf/core";
import { doInProject } from "../starting/in-project.ts";
import { runPreview } from "./previewing.ts";
import { type AttemptLog, runUnattended } from "./unattended.ts";
import { runWoken } from "./woken.ts";

/**
 * The main function of a process that `spawnAttempt` started with the arguments `words`. Returns
 * the exit code. An error is sent to the parent as the answer, and then thrown.
 */
export async function carryOutHandover(words: readonly string[], log: AttemptLog): Promise<number> {
  const handover = receiveHandover(words);
  try {
    return await carryOut(handover, log);
  } catch (error) {
    const code = isAwfError(error) ? error.code : "internal-error";
    await sendAnswer({ code, error: messageOf(error) });
    throw error;
  }
}

async function carryOut(handover: Handover, log: AttemptLog): Promise<number> {
  switch (handover.task) {
    case "wake":
      if (handover.worker) endWithParent();
      return runWoken(handover, log);
    case "start": {
      const { ref, runRoot, launch, later, timeoutMs } = handover;
      const onStarted = (attempt: number) => void sendAnswer({ result: attempt });
      return runUnattended({ ref, runRoot, launch, later, timeoutMs, onStarted }, log);
    }
    case "rewind":
    case "upgrade":
      endWithParent();
      await sendAnswer({ result: await runPreview(handover, log.warn) });
      return 0;
    case "start-file":
    case "start-listed":
    case "emit-listed":
    case "check-event":
    case "retry-run":
    case "upgrade-run":
      endWithParent();
      await sendAnswer({ result: await doInProject(handover, log.warn) });
      return 0;
    default:
      handover satisfies never;
      throw new AwfError(
        "unsupported-version",
        "A newer awf has handed this one a task that it does not know. Install the same version of both.",
      );
  }
}
