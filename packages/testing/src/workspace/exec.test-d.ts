import {
  CommandFailedError,
  type ExecResult,
  type Workflow,
  type WorkflowContext,
} from "@awf/workflow";
import { expectTypeOf } from "vitest";
import { testWorkflow } from "../index.ts";

// Checked by `npm run typecheck`, and never run.
declare const wf: WorkflowContext;
declare const workflow: Workflow;
declare const error: unknown;

expectTypeOf(await wf.exec("npm test")).toEqualTypeOf<ExecResult>();
const words = ["git", "push"] as const;
const { exitCode } = await wf.exec(words, { env: { CI: undefined }, timeout: "5m", reject: true });
expectTypeOf(exitCode).toEqualTypeOf<number | null>();
// @ts-expect-error: the arguments go in the same list as the program
await wf.exec("git", ["push"]);
// @ts-expect-error: each word is a string
await wf.exec(["sleep", 1]);
// @ts-expect-error: no unit
await wf.exec("make", { timeout: 5000 });
// @ts-expect-error: a variable is a string
await wf.exec("make", { env: { JOBS: 4 } });

if (error instanceof CommandFailedError) expectTypeOf(error.stderr).toBeString();

const run = await testWorkflow(workflow, {
  exec: {
    make: {},
    "npm *": [{ exitCode: 1 }, async ({ cwd }) => ({ stdout: cwd })],
    cat: ({ input = "" }) => ({ stdout: input }),
  },
});
expectTypeOf(run.commands.map(({ command }) => command)).toEqualTypeOf<string[]>();
// @ts-expect-error: a script gives an exit code, and `ok` follows from that
await testWorkflow(workflow, { exec: { make: { ok: false } } });
