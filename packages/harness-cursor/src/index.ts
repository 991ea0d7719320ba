import { type Environment, type Harness, HarnessError } from "@awf/harness";
import { confinement } from "./confinement.ts";
import { detect } from "./detect.ts";
import { openInPane } from "./pane.ts";
import { openSession } from "./session.ts";

/**
 * Cursor's CLI. Headless, it is one process a turn. It is written from Cursor's documentation and
 * tested on a stand-in, not on the real CLI.
 */
export const cursor: Harness = {
  name: "cursor",
  // Effort is part of a model's name.
  efforts: [],
  resumes: true,
  switches: true,
  confinement,
  detect,
  open: async (options) => openSession(await executable(options.env), options),
  openInPane: async (options) => openInPane(await executable(options.env), options),
};

async function executable(env: Environment): Promise<string> {
  const cli = await detect(env);
  if (cli.found) return cli.path;
  const reason = `Cursor's CLI is not on the PATH. Install it with \`${cli.install}\`.`;
  throw new HarnessError({ reason, retryable: false });
}
