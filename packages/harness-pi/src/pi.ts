import {
  type Harness,
  HarnessError,
  type Session,
  type SessionOptions,
  type SessionRef,
} from "@awf/harness";
import { confinement } from "./confinement.ts";
import { detectPi } from "./detect.ts";
import { openSession } from "./session.ts";

/** The pi coding agent, driven through `pi --mode rpc` on the user's own login and settings. */
export const pi: Harness = {
  name: "pi",
  // pi takes the nearest that the model has.
  efforts: ["off", "minimal", "low", "medium", "high", "xhigh", "max"],
  resumes: true,
  asksPermission: true,
  steers: true,
  switches: true,
  confinement,
  loadsSkills: true,
  // Its shell tool has no time limit unless the model sets one.
  commandPatienceMs: 100_000,
  detect: detectPi,
  open: (options) => open(options),
  fork: (from, options) => open(options, from),
};

async function open(options: SessionOptions, original?: SessionRef): Promise<Session> {
  const cli = await detectPi(options.env);
  if (cli.found) return openSession(cli.path, options, original);
  const reason = `pi is not on PATH. Install it with: ${cli.install}`;
  throw new HarnessError({ reason, retryable: false });
}
