import { configFileIn, enclosingProject } from "@awf/client/coordinator";
import { AwfError } from "@awf/core";
import { loadConfig, tryTargets } from "@awf/runner/internal";
import { loadingHere } from "../loading/loading-here.ts";
import { divertStdout, stdout } from "../terminal/output.ts";
import { headline } from "../terminal/quoting.ts";

interface NotifyOptions {
  readonly test?: boolean;
  readonly json?: boolean;
  readonly cwd?: string;
}

export async function notify({ test, json, cwd: given }: NotifyOptions): Promise<number> {
  if (!test)
    throw new AwfError(
      "usage",
      "Add --test to try each target. Notifications are sent without this command.",
    );
  const here = process.cwd();
  const cwd = given ?? (configFileIn(here) ? here : (enclosingProject(here) ?? here));
  divertStdout();
  const { notify: targets } = await loadConfig(cwd, loadingHere());
  if (!targets)
    throw new AwfError(
      "usage",
      `${cwd} has no target to try. Add one to awf.config.ts, such as \`notify: [{ desktop: true }]\`.`,
    );
  let failed = false;
  for (const trying of tryTargets(targets)) {
    const tried = await trying;
    const { target, ok, why } = tried;
    failed ||= !ok;
    if (json) stdout.json([{ v: 1, ...tried }]);
    else stdout.lines(headline(ok ? `✓ ${target} took the test` : `✗ ${target} failed: ${why}`));
  }
  return failed ? 1 : 0;
}
