import { misuse } from "../schemas/misuse.ts";

/** Accepts only a boolean, so that a truthy string such as "no" does not mark work as undoable. */
export function readUndoable(owner: string, given: unknown): boolean | undefined {
  if (given === undefined || typeof given === "boolean") return given;
  throw misuse(`The \`undoable\` of ${owner} must be true or false.`);
}
