import { type Handover, type SpawnOptions, spawnAttempt } from "@awf/client/internal";
import { AwfError } from "@awf/core";

/**
 * Hands a task to a new process, and waits for its answer but not for its exit. Throws what that
 * process threw, or the result of `unanswered` if the process ended first.
 */
export async function askProcess<Result>(
  handover: Handover,
  options: SpawnOptions,
  unanswered: (logFile: string | undefined) => AwfError,
): Promise<Result> {
  const child = await spawnAttempt<Result>(handover, options);
  const answer = await child.answer;
  child.release();
  if (!answer) throw unanswered(child.logFile);
  if ("error" in answer) throw new AwfError(answer.code, answer.error);
  return answer.result;
}
