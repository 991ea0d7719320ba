import { type Registration, register } from "@awf/client/coordinator";
import { messageOf } from "@awf/core";
import type { Warn } from "../loading/load-file.ts";

/**
 * Lists the record in awf's home, so that commands in other folders find it. A failure is only a
 * warning.
 */
export function registerRecord(registration: Registration, warn: Warn): void {
  try {
    register(registration);
  } catch (error) {
    warn(
      `Other commands will need --run-root ${registration.runRoot} to find this run: ${messageOf(error)}`,
    );
  }
}
