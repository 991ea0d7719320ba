import { messageOf } from "@awf/core";
import type { Harness } from "@awf/harness";

export interface HarnessCheck {
  readonly name: string;
  readonly found: boolean;
  readonly path?: string;
  readonly version?: string;
  /** `null` when the harness cannot say. */
  readonly loggedIn?: boolean | null;
  /** Which login pays, when there are several. */
  readonly payer?: string;
  /** What stands in the way of using it, with the next step. */
  readonly problem?: string;
}

/** Checks that the harness's CLI is installed, runs and is logged in. */
export async function checkHarness(harness: Harness): Promise<HarnessCheck> {
  const { name } = harness;
  const cli = await harness.detect(process.env);
  if (!cli.found) return { name, found: false, problem: `not found; install it: ${cli.install}` };
  const { path, login } = cli;
  try {
    const [version, loggedIn = null, payer] = await Promise.all([
      cli.version(),
      cli.loggedIn?.(),
      cli.payer?.(),
    ]);
    const problem =
      loggedIn === false ? `not logged in${login ? `; run: ${login}` : ""}` : undefined;
    return { name, found: true, path, version, loggedIn, payer, problem };
  } catch (error) {
    return { name, found: true, path, problem: `does not run: ${messageOf(error)}` };
  }
}
