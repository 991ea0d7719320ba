import { type Registration, register } from "@awf/client/coordinator";
import { messageOf } from "@awf/core";
import { stderr } from "../terminal/output.ts";

/** A run works without it, so a failure is only a warning. */
export function registerRecord(registration: Registration): void {
  try {
    register(registration);
  } catch (error) {
    stderr.lines([
      `! Other commands will need --run-root ${registration.runRoot} to find this run: ${messageOf(error)}`,
    ]);
  }
}
