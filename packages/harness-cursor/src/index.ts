import { type Harness, HarnessError } from "@awf/harness";
import { confinement } from "./confinement.ts";
import { detect } from "./detect.ts";
import { openSession } from "./session.ts";

/**
 * Cursor's CLI in print mode, one process a turn. It is written from Cursor's documentation and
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

  async open(options) {
    const cli = await detect(options.env);
    if (cli.found) return openSession(cli.path, options);
    const reason = `Cursor's CLI is not on the PATH. Install it with \`${cli.install}\`.`;
    throw new HarnessError({ reason, retryable: false });
  },
};
