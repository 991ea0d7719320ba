import { join, resolve } from "node:path";
import { awfHome, defaultRunRoot } from "@awf/client/coordinator";
import { AwfError, isAwfError, messageOf, nameProblem, parseDuration } from "@awf/core";
import { checkWorkflow, jsonSchemaOf, parseArgs } from "@awf/engine";
import type { Workflow } from "@awf/workflow";
import { type Call, kebabCase } from "../command-line/command.ts";
import { loadConfig } from "../loading/load-config.ts";
import { loadFailure } from "../loading/load-file.ts";
import { loadRehearsal } from "../loading/load-rehearsal.ts";
import { loadWorkflow } from "../loading/load-workflow.ts";
import { frameLines, userFrames } from "../loading/user-frames.ts";
import { chooseView } from "../running/choose-view.ts";
import { conclude, exitCodeFor } from "../running/conclude.ts";
import { hostAttempt } from "../running/host-attempt.ts";
import { ProcessEvents } from "../running/process-events.ts";
import { newRunId } from "../running/run-id.ts";
import { readFlagArgs, readWholeArgs } from "../running/workflow-args.ts";
import { workflowHelp } from "../running/workflow-help.ts";
import { divertStdout, stdout } from "../terminal/output.ts";
import { shellWords } from "../terminal/shell-words.ts";
import { type PlaceOptions, placeFlags } from "./place.ts";

interface ExecOptions extends PlaceOptions {
  readonly file: string;
  readonly id?: string;
  readonly args?: string;
  readonly timeout?: string;
  readonly rehearse?: string;
  readonly maxAgents?: string;
  readonly json?: boolean;
}

interface RunOptions extends ExecOptions {
  readonly afk?: boolean;
}

export function run(options: RunOptions, call: Call): Promise<number> {
  return runAs("run", options, call);
}

export function exec(options: ExecOptions, call: Call): Promise<number> {
  return runAs("exec", options, call);
}

async function runAs(
  name: "run" | "exec",
  options: RunOptions,
  { passedOn }: Call,
): Promise<number> {
  const { file, timeout, rehearse, json = false, afk = false } = options;
  const base = process.cwd();
  const cwd = options.cwd ?? base;
  const place = placeFlags(options);
  const home = awfHome(process.env);
  const timeoutMs = timeout === undefined ? undefined : parseDuration(timeout, "--timeout");
  const maxAgents = agentLimit(options.maxAgents);
  const wholeArgs = readWholeArgs(options.args);

  // From here on the workflow's code runs in this process, and may print, throw or wait on nothing.
  if (json) divertStdout();
  const events = new ProcessEvents();
  Error.stackTraceLimit = 50;
  setInterval(() => undefined, 2 ** 30);
  process.chdir(cwd);

  const workflow = await Promise.race([
    loadWorkflow(file, { base, home }),
    events.crashed.catch((error) => Promise.reject(loadFailure(file, base, error))),
  ]);
  checkWorkflow(workflow);
  const schema = workflow.args ? jsonSchemaOf(workflow.args) : {};
  if (passedOn.includes("--help") || passedOn[0] === "-h") {
    stdout.lines(workflowHelp(file, workflow.meta, schema));
    return 0;
  }
  const args = { ...wholeArgs, ...readFlagArgs(schema, passedOn) };
  const parsed = await blaming("args schema", base, () => parseArgs(workflow, args));
  const id = options.id ?? (await blaming("id()", base, () => idOf(workflow, parsed)));
  const problem = nameProblem("a run id", id);
  if (problem) throw new AwfError("usage", problem);

  const runRoot = options.runRoot ?? defaultRunRoot(cwd);
  const folder = join(runRoot, workflow.meta.name, id);
  const rehearsal =
    rehearse === undefined ? undefined : await loadRehearsal(rehearse, { base, home });
  const launch = {
    file: resolve(base, file),
    cwd,
    args,
    rehearse: rehearse && resolve(base, rehearse),
  };
  const settings = { ...(await loadConfig(cwd, { base, home })), maxAgents };
  const plan = { workflow, id, launch, rehearsal, settings, timeoutMs, home, runRoot, folder };
  const view = await chooseView({ place, afk, plain: json || name === "exec" });
  const ended = await hostAttempt(plan, view, events);

  // The id is taken now, and a workflow that makes its own would make the same one again.
  const nextId = workflow.id ? `${id.slice(0, 100)}-${newRunId()}` : undefined;
  const next = commandLine(name, { ...options, id: nextId }, passedOn);
  await conclude(plan, ended, { json, base, next });
  return exitCodeFor(ended.ending, events.interruptedBy);
}

function agentLimit(given = "8"): number {
  if (/^[1-9]\d*$/.test(given)) return Number(given);
  throw new AwfError("usage", `--max-agents is a whole number from 1, not "${given}".`);
}

function idOf(workflow: Workflow, args: unknown): string {
  return workflow.id ? workflow.id(args) : newRunId();
}

/** Runs a part of the workflow's definition; what that throws refuses the run, at the user's line. */
async function blaming<Value>(
  part: string,
  base: string,
  work: () => Value,
): Promise<Awaited<Value>> {
  try {
    return await work();
  } catch (error) {
    if (isAwfError(error)) throw error;
    const lines = [
      `The workflow's ${part} threw: ${messageOf(error)}`,
      ...frameLines(userFrames(error), base),
    ];
    throw new AwfError("usage", lines.join("\n"), { cause: error });
  }
}

function commandLine(
  command: string,
  { file, ...options }: RunOptions,
  passedOn: readonly string[],
): string {
  const flags = Object.entries(options).flatMap(([name, value]) => {
    const flag = `--${kebabCase(name)}`;
    return typeof value === "string" ? [flag, value] : value ? [flag] : [];
  });
  return shellWords([
    "awf",
    command,
    file,
    ...flags,
    ...(passedOn.length > 0 ? ["--", ...passedOn] : []),
  ]);
}
