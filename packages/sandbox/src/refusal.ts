import { AwfError } from "@awf/core";

/** The sandbox cannot be made as asked. `why` names the cause and the next step. */
export function refusal(why: string): AwfError {
  return new AwfError("sandbox", why);
}
