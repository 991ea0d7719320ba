import { misuse } from "../schemas/misuse.ts";

/** Text such as "no" must not pass for a promise that the work can be undone. */
export function readUndoable(owner: string, given: unknown): boolean | undefined {
  if (given === undefined || typeof given === "boolean") return given;
  throw misuse(`The \`undoable\` of ${owner} must be true or false.`);
}
