import { awfHome } from "../project/folders.ts";
import type { Variables } from "./protocol.ts";

/** These describe the user and the desktop. None of them is a secret, or belongs to a project. */
const GENERAL =
  /^(?:PATH|HOME|USER|LOGNAME|SHELL|TMPDIR|TZ|LANG|LC_[A-Z]+|XDG_[A-Z]+_(?:HOME|DIRS?)|DISPLAY|WAYLAND_DISPLAY|DBUS_SESSION_BUS_ADDRESS)$/;

/** The only variables that the service inherits from the process that starts it. */
export function minimalEnvironment(): Variables {
  const general = Object.entries(process.env).flatMap(([name, value]) =>
    GENERAL.test(name) && value !== undefined ? [[name, value]] : [],
  );
  return { ...Object.fromEntries(general), AWF_HOME: awfHome() };
}
