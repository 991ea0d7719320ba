import { homedir } from "node:os";
import { join } from "node:path";
import type { Environment } from "@awf/harness";

/** Where pi keeps the user's settings and logins. */
export function agentFolder(env: Environment): string {
  const home = env.HOME || homedir();
  return env.PI_CODING_AGENT_DIR?.replace(/^~(?=\/)/, home) || join(home, ".pi", "agent");
}
