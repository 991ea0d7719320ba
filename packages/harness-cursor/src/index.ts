import { type Environment, type Harness, requireCli } from "@awf/harness";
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

function executable(env: Environment): Promise<string> {
  return requireCli("Cursor's CLI", detect(env));
}
