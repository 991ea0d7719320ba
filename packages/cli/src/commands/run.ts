import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { awfHome, defaultRunRoot } from "@awf/client/coordinator";
import {
  AwfError,
  isAwfError,
  type JsonObject,
  type LaterAttempt,
  type Launch,
  messageOf,
  nameProblem,
  parseDuration,
  parseRunRef,
} from "@awf/core";
import { callingPane, jsonSchemaOf, parseArgs } from "@awf/engine";
import type { Workflow } from "@awf/workflow";
import type { Call } from "../command-line/command.ts";
import { loadConfig } from "../loading/load-config.ts";
import { frameLines, userFrames } from "../loading/user-frames.ts";
import { parseBudget } from "../running/budget.ts";
import { chooseView } from "../running/choose-view.ts";
import { conclude, exitCodeFor } from "../running/conclude.ts";
import { continuedRun, launchHere } from "../running/continued-run.ts";
import { hostAttempt } from "../running/host-attempt.ts";
import { newRunId } from "../running/run-id.ts";
import { combineWaking, wakingHere } from "../running/waking.ts";
import { readFlagArgs, readWholeArgs } from "../running/workflow-args.ts";
import { workflowHelp } from "../running/workflow-help.ts";
import { admitWorkflow } from "../running/workflow-process.ts";
import { readSandboxFile } from "../sandboxing/sandbox-file.ts";
import { divertStdout, stdout } from "../terminal/output.ts";
import { type PlaceOptions, placeFlags } from "./place.ts";

interface ExecOptions extends PlaceOptions {
  readonly file: string;
  readonly id?: string;
  readonly continue?: boolean;
  readonly redo?: boolean;
  readonly fromStage?: string;
  readonly args?: string;
  readonly timeout?: string;
  readonly park?: boolean;
  readonly remote?: boolean;
  readonly detach?: boolean;
  readonly budget?: string;
  readonly rehearse?: string;
  readonly maxAgents?: string;
  readonly placement?: Launch["placement"];
  readonly keepPanes?: Launch["keepPanes"];
  readonly here?: boolean;
  readonly sandbox?: string;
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
  command: "run" | "exec",
  options: RunOptions,
  { passedOn }: Call,
): Promise<number> {
  const { timeout, json = false, afk = false } = options;
  const base = process.cwd();
  const project = options.cwd ?? base;
  const file = resolve(base, options.file);
  const loading = { base, home: awfHome(process.env) };
  const later = laterAttempt(options);
  if (options.detach && !options.remote)
    throw new AwfError("usage", "--detach goes with --remote.");
  if (options.here && options.remote)
    throw new AwfError(
      "usage",
      "Give --here or --remote, not both: a worker cannot reach this pane.",
    );
  const timeoutMs = timeout === undefined ? undefined : parseDuration(timeout, "--timeout");
  const maxAgents = options.maxAgents === undefined ? undefined : agentLimit(options.maxAgents);
  const budget = options.budget === undefined ? undefined : parseBudget(options.budget);
  const wholeArgs = options.args === undefined ? undefined : readWholeArgs(options.args);
  const sandbox =
    options.sandbox === undefined ? undefined : readSandboxFile(resolve(base, options.sandbox));
  const here = wakingHere();
  const caller = options.here ? await callingPane(process.env) : undefined;
  let place = placeFlags(options);

  if (json) divertStdout();
  process.chdir(project);
  const { workflow, events } = await admitWorkflow(options.file, loading);
  const schema = workflow.args ? jsonSchemaOf(workflow.args) : {};
  if (passedOn.includes("--help") || passedOn[0] === "-h") {
    stdout.lines(workflowHelp(options.file, workflow.meta, schema));
    return 0;
  }
  const flagArgs = readFlagArgs(schema, passedOn);
  const parse = (args: JsonObject) => blaming("args schema", base, () => parseArgs(workflow, args));
  const idFrom = (parsed: unknown) => blaming("id()", base, () => workflow.id?.(parsed));

  let settings = await loadConfig(project, loading);
  const projectRoot = options.runRoot ?? settings.runRoot ?? defaultRunRoot(project);
  const continued =
    later &&
    (await continuedRun({
      workflow: workflow.meta.name,
      file,
      id: options.id ?? (await parse({ ...wholeArgs, ...flagArgs }).then(idFrom, () => undefined)),
      runRoot: projectRoot,
      anywhere: options.cwd === undefined && options.runRoot === undefined,
    }));
  const recorded = continued && launchHere(continued);
  const runRoot = continued?.runRoot ?? projectRoot;
  if (runRoot !== projectRoot) place = ["--run-root", runRoot];

  const cwd = options.cwd ?? recorded?.cwd ?? base;
  if (cwd !== project) {
    if (!existsSync(cwd))
      throw new AwfError(
        "usage",
        `The run's folder, ${cwd}, is gone. Name its new one with --cwd.`,
      );
    process.chdir(cwd);
    settings = await loadConfig(cwd, loading);
  }
  const args = { ...(wholeArgs ?? (recorded?.args as JsonObject | undefined)), ...flagArgs };
  const parsed = await parse(args);
  const id = continued
    ? parseRunRef(continued.state.ref).id
    : await newId(workflow, options.id, () => idFrom(parsed));

  const waking = combineWaking(here, recorded?.waking);
  if (recorded) process.env.PATH = waking.path;
  const launch = {
    file,
    cwd,
    args,
    rehearse: options.rehearse ? resolve(base, options.rehearse) : recorded?.rehearse,
    park: options.park ?? recorded?.park,
    budget: budget ?? recorded?.budget,
    maxAgents: maxAgents ?? recorded?.maxAgents,
    placement: options.placement ?? recorded?.placement,
    keepPanes: options.keepPanes ?? recorded?.keepPanes,
    caller: caller ?? recorded?.caller,
    sandbox: sandbox ?? recorded?.sandbox,
    waking,
  };
  const plan = { ...loading, workflow, id, launch, later, settings, timeoutMs, runRoot };
  if (caller) {
    const { detach } = await import("../running/detach.ts");
    return detach(plan, { json, place });
  }
  const flags = [
    ...(timeout === undefined ? [] : ["--timeout", timeout]),
    ...(afk ? ["--afk"] : []),
    ...(json ? ["--json"] : []),
    ...place,
  ];
  const audience = { json, command, base, place, flags };
  if (options.remote)
    return (await import("./remote.ts")).runRemote(plan, { ...options, ...audience });

  const view = await chooseView({ place, afk, plain: json || command === "exec" });
  const ended = await hostAttempt(plan, view, events);
  await conclude(plan, ended, audience);
  return exitCodeFor(ended.ending, events.interruptedBy);
}

function laterAttempt({ continue: goesOn, redo, fromStage }: RunOptions): LaterAttempt | undefined {
  if (redo && fromStage !== undefined)
    throw new AwfError("usage", "Give --redo or --from-stage, not both.");
  if (goesOn) return redo ? { how: "redo" } : { how: "continue", fromStage };
  if (redo || fromStage !== undefined)
    throw new AwfError("usage", `${redo ? "--redo" : "--from-stage"} goes with --continue.`);
  return undefined;
}

function agentLimit(given: string): number {
  if (/^[1-9]\d*$/.test(given)) return Number(given);
  throw new AwfError("usage", `--max-agents is a whole number from 1, not "${given}".`);
}

async function newId(
  workflow: Workflow,
  given: string | undefined,
  own: () => Promise<string | undefined>,
): Promise<string> {
  const id = given ?? (workflow.id ? await own() : newRunId());
  const problem = nameProblem("a run id", id);
  if (id === undefined || problem) throw new AwfError("usage", problem ?? "");
  return id;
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
