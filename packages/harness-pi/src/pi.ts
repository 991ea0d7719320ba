import { type Environment, type Harness, requireCli } from "@awf/harness";
import { hidingMcpSecrets } from "@awf/harness/internal";
import { confinement } from "./confinement.ts";
import { detectPi } from "./detect.ts";
import { openInPane } from "./pane/open.ts";
import { openSession } from "./session.ts";

/** The pi coding agent, on the user's own login and settings. Headless, it is `pi --mode rpc`. */
export const pi: Harness = {
  name: "pi",
  // pi uses the nearest effort that the model has.
  efforts: ["off", "minimal", "low", "medium", "high", "xhigh", "max"],
  resumes: true,
  asksPermission: true,
  steers: true,
  switches: true,
  confinement,
  loadsSkills: true,
  loadsMcp: true,
  // Its shell tool has no time limit unless the model sets one.
  commandPatienceMs: 100_000,
  detect: detectPi,
  ...hidingMcpSecrets({
    open: async (options) => openSession(await executable(options.env), options, undefined),
    openInPane: async (options) => openInPane(await executable(options.env), options),
    fork: async (from, options) => openSession(await executable(options.env), options, from),
  }),
};

function executable(env: Environment): Promise<string> {
  return requireCli("pi", detectPi(env));
}
