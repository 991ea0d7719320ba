import { AwfError } from "@awf/core";

const OLDEST_NODE = "22.12";
// Not `localeCompare`, whose first call would add several milliseconds to every run.
const [MAJOR = 0, MINOR = 0] = process.versions.node.split(".").map(Number);

export const WHY_NODE_HAS_NO_SANDBOX: string | undefined =
  MAJOR < 22 || (MAJOR === 22 && MINOR < 12)
    ? `it needs Node ${OLDEST_NODE} or later, and this is ${process.versions.node}; run awf on a newer Node`
    : undefined;

/** `@awf/sandbox` is an optional peer, which only those who want it install. */
export async function loadSandboxPackage(): Promise<typeof import("@awf/sandbox")> {
  if (WHY_NODE_HAS_NO_SANDBOX) throw new AwfError("sandbox", `${WHY_NODE_HAS_NO_SANDBOX}.`);
  try {
    return await import("@awf/sandbox");
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw cause;
    const why = "@awf/sandbox is not installed; install it beside @awf/cli.";
    throw new AwfError("sandbox", why, { cause });
  }
}
