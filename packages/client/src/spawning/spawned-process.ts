// The child's side of `spawnAttempt`.
import { readFileSync } from "node:fs";
import { isatty } from "node:tty";
import { AwfError } from "@awf/core";
import type { Answer, AnswerMessage, Handover } from "./handover.ts";
import { fromWakeArguments } from "./wake-arguments.ts";

/** `words` are this process's arguments. Throws `usage` if nothing was handed over. */
export function receiveHandover(words: readonly string[]): Handover {
  // Not through `process.stdin`, which is left for the workflow's code to find empty.
  const text = isatty(0) ? "" : readFileSync(0, "utf8");
  const handover = parse(text) ?? fromWakeArguments(words);
  if (handover) return handover;
  throw new AwfError(
    "usage",
    `${words[0]} is awf's own. Start a run with \`awf run\`, and wake those that are due with \`awf tick\`.`,
  );
}

function parse(text: string): Handover | undefined {
  try {
    const value: Partial<Handover> | null = JSON.parse(text);
    return typeof value?.task === "string" ? (value as Handover) : undefined;
  } catch {
    return undefined;
  }
}

/** Only the first answer counts. Never rejects, since the run goes on if its parent has exited. */
export function sendAnswer<Result>(answer: Answer<Result>): Promise<void> {
  const message: AnswerMessage<Result> = { awfAnswer: answer };
  return new Promise((sent) => {
    if (process.send) process.send(message, undefined, undefined, () => sent());
    else sent();
  });
}

/** Has this process stop at once when its parent goes, as if the machine had died. */
export function endWithParent(): void {
  const die = () => process.kill(process.pid, "SIGKILL");
  if (process.connected) process.on("disconnect", die);
  else die();
}
