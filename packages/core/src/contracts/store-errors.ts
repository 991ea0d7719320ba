import { AwfError } from "../errors.ts";

// The failures that every store words alike. `name` is the record's file, folder or address.

export function noRecord(name: string): AwfError {
  return new AwfError("no-run", `No run has been recorded in ${name}. Start one with \`awf run\`.`);
}

/** `problem` finishes the sentence "The record …", and gives the next step. */
export function unreachableRecord(name: string, problem: string, cause?: unknown): AwfError {
  return new AwfError("unreachable", `The record ${name} ${problem}`, { cause });
}

export function closedRecord(name: string): AwfError {
  return unreachableRecord(name, "was used after `close()`. Open it again.");
}
