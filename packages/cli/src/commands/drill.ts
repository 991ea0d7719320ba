import { admitWorkflow } from "@awf/runner/internal";
import { drillFile } from "@awf/runner/internal/drill";
import type { Call } from "../command-line/command.ts";
import { loadingHere } from "../loading/loading-here.ts";
import { flagArgsOrHelp, readWholeArgs } from "../running/workflow-args.ts";
import { drillLines } from "../terminal/drill-lines.ts";
import { divertStdout, stderr, stdout } from "../terminal/output.ts";

interface DrillOptions {
  readonly file: string;
  readonly rehearse?: string;
  readonly realSteps?: boolean;
  readonly args?: string;
  readonly cwd?: string;
  readonly json?: boolean;
}

const EXITS = { passed: 0, faults: 1, incomplete: 2 };

export async function drill(options: DrillOptions, { passedOn }: Call): Promise<number> {
  const { file, json } = options;
  const loading = loadingHere();
  divertStdout();
  const admitted = await admitWorkflow(file, loading);
  const flagArgs = flagArgsOrHelp(file, admitted.workflow, passedOn);
  if (!flagArgs) return 0;
  const args = { ...readWholeArgs(options.args), ...flagArgs };

  process.chdir(options.cwd ?? loading.base);
  // Mute the workflow's output, which would repeat for each of hundreds of attempts.
  const unmute = [stdout, stderr].map((output) => output.divert(() => undefined));
  const report = await drillFile({ ...options, ...admitted, args }, loading).finally(() => {
    for (const undo of unmute) undo();
  });
  const { name } = admitted.workflow.meta;
  if (json) stdout.json([{ v: 1, workflow: name, ...report }]);
  else stdout.lines(drillLines(name, report, loading.base));
  return EXITS[report.outcome];
}
