import {
  type Entry,
  type Json,
  type LaterAttempt,
  parseDuration,
  RunRecord,
  runRef,
  type Store,
} from "@awf/core";
import { itemsOf } from "@awf/core/internal";
import type { AttemptOptions, AttemptResult, CheckOut } from "@awf/engine";
import { launchOf, mayStart, realWorkspace } from "@awf/engine/internal";
import type { AnyWorkflow } from "@awf/workflow";
import { Attempts, type Process, resultOf } from "./attempts.ts";
import { drive } from "./drive.ts";
import { checkWakes, dryRun, goOn } from "./going-on.ts";
import { playParticipant } from "./participant-scripts.ts";
import { previewer } from "./preview.ts";
import { RealWork } from "./real-work.ts";
import { readSteps } from "./rewound.ts";
import { AgentScripts } from "./scripts/agent-scripts.ts";
import { knownRuntimes } from "./scripts/known-runtimes.ts";
import { RunningScripts } from "./scripts/running-scripts.ts";
import { ScriptedHost } from "./scripts/scripted-host.ts";
import { describeStall } from "./stall.ts";
import { EventSender, type TestEmit } from "./test-events.ts";
import type { TestOptions } from "./test-options.ts";
import type { Finished } from "./test-run.ts";
import { TimerLimit } from "./timer-limit.ts";
import { ScriptedUser } from "./user-script.ts";
import type { VirtualClock } from "./virtual-clock.ts";
import { positionsInMemory } from "./workspace/list-positions.ts";
import { canCheckFolders, scriptedWorkspaces } from "./workspace/scripted-workspace.ts";

/** What a test's attempts run on. */
export interface Rig {
  readonly cwd: string;
  readonly store: Store;
  readonly clock: VirtualClock;
  /** Commands and git run for real wherever they have no script. */
  readonly isReal?: boolean;
  readonly checkOut?: CheckOut;
  /** Wraps each attempt's store, clock or host, as the drill does to inject a crash. */
  intercept?(process: Process, fail: (error: Error) => void): Process;
  /** A killed attempt is followed by a wake, in place of a `--continue`. */
  readonly wakesAfterCrash?: boolean;
  /** Lists and events need not be used up. */
  readonly allowsLeftOver?: boolean;
  /** Called on a stall, before the run is cancelled. */
  onStall?(inCode: boolean): void;
  /** The code does no real I/O or timers, so the virtual clock never has to wait for it. */
  readonly purelyVirtual?: boolean;
}

/** About 5,000 turns: beyond any test, and reached within a test runner's usual five seconds. */
const MOST_ENTRIES = 25_000;
const CONTINUE: LaterAttempt = { how: "continue" };

/**
 * Takes the run to its end, or until it is parked with nothing scheduled. Rejects when a script is
 * at fault or the run can do neither.
 */
export async function runOn(
  rig: Rig,
  workflow: AnyWorkflow,
  options: TestOptions<unknown>,
): Promise<Finished> {
  return (await playOn(rig, workflow, options)).describe();
}

export interface Played {
  readonly result: AttemptResult;
  /** Goes through the whole record once more. */
  describe(): Promise<Finished>;
}

/** As `runOn`, for a caller that may need only the ending. */
export function playOn(
  rig: Rig,
  workflow: AnyWorkflow,
  options: TestOptions<unknown>,
): Promise<Played> {
  const realWork = new RealWork();
  const code = (): Promise<Played> => play(rig, realWork, workflow, options);
  return rig.purelyVirtual ? code() : realWork.watch(code);
}

async function play(
  rig: Rig,
  realWork: RealWork,
  workflow: AnyWorkflow,
  options: TestOptions<unknown>,
): Promise<Played> {
  const { cwd, store, clock, isReal, checkOut, purelyVirtual } = rig;
  const { id = "test", args = {}, park, onLimit, timeout, participants: scripts = {} } = options;
  const ref = runRef(workflow.meta.name, id);
  const record = new RunRecord(store, ref, () => clock.now());
  await record.catchUp();
  checkWakes(options, record.state);
  const before = record.state.position;
  let position = before;
  let fault: Error | undefined;
  const onFault = (error: Error): void => {
    fault ??= error;
    attempts.stop(error.message);
  };

  const agentScripts = new AgentScripts(options, "test");
  const workspaces = scriptedWorkspaces(options, { positions: positionsInMemory(), onFault });
  const specChecks = {
    runtimes: knownRuntimes(options.config),
    // A temporary folder has only the files that the test needs, and not the whole project.
    checksFolders: isReal && canCheckFolders(options),
  };
  const { maxTimers } = options;
  let timers = maxTimers === undefined ? undefined : new TimerLimit(maxTimers);
  if (timers) for (const entry of await store.read(ref, 0)) timers.hear(entry);
  const running = new RunningScripts();
  const user = options.user && new ScriptedUser(options.user, running, onFault);
  const events = new EventSender(workflow, record, clock, onFault);
  const emits: TestEmit[] = [];
  const caller = options.here ? { socket: "", pane: "", foreground: "" } : undefined;
  const launch = { file: "", cwd, args: args as Json, park, onLimit, caller };
  const preview = previewer({ workflow, id, launch, store, clock }, realWork, !!purelyVirtual);
  const finish = async (result: AttemptResult): Promise<Finished> => {
    await record.catchUp();
    const entries = await store.read(ref, 0);
    const { steps, rewound } = readSteps(entries, before);
    const items = itemsOf(steps, record.state);
    const { turns, prompts, opened } = agentScripts;
    const agents = [...opened.values()].filter(({ key }) => record.state.agents.has(key));
    return { ...result, ref, cwd, entries, items, rewound, turns, prompts, agents, emits };
  };
  if (options.dryRun) {
    const rewound = await dryRun(options, preview);
    const result = resultOf(record.state);
    return { result, describe: async () => ({ ...(await finish(result)), rewound }) };
  }

  const attempts = new Attempts({
    record,
    store,
    clock,
    options: {
      workflow,
      id,
      launch,
      operator: user,
      emitTo: emitTo(ref, events, emits),
      timeoutMs: timeout === undefined ? undefined : parseDuration(timeout, "`timeout`"),
    },
    maxTimers,
    wakesAfterCrash: rig.wakesAfterCrash,
    spawn() {
      const beforeScript = events.sendDuring.bind(events);
      const host = new ScriptedHost({
        agentScripts,
        running,
        clock,
        onFault,
        beforeScript,
        ...specChecks,
      });
      const workspace = workspaces.forAttempt(isReal ? realWorkspace() : undefined, checkOut);
      const process = { store, clock, host, workspace };
      return { workspace, ...(rig.intercept?.(process, onFault) ?? process) };
    },
  });

  const participantDeps = { scripts, record, clock, running, events, onFault };
  const stopFollowing = follow(store, ref, before, (entry) => {
    timers?.hear(entry);
    void playParticipant(participantDeps, entry);
    if (++position - before > MOST_ENTRIES && !fault) onFault(endlessLoop(agentScripts));
  });
  try {
    await events.schedule(options.events ?? []);
    await sendFirstEvent(workflow, options, launch, events);
    const first = options.earlier
      ? await goOn(options, record, preview)
      : options.event && CONTINUE;
    // An answer to a question from the earlier test may be the input that makes the run due.
    for (const { entry } of first === "when-due" ? await store.openQuestions({ ref }) : [])
      void playParticipant(participantDeps, entry);
    const ended = attempts.run(first);
    const inCode = (): boolean => !purelyVirtual && (attempts.inCode || running.inCode);
    await drive({
      clock,
      realWork,
      ended: ended.catch(onFault),
      inCode,
      progress: () => position,
      onWait() {
        if (events.sendNext()) return true;
        if (!timers || clock.next === undefined || timers.allows(clock.next)) return false;
        // Lift the limit, since ending the attempt may need timers too.
        timers = undefined;
        attempts.suspend(`the test has reached its \`maxTimers\` of ${maxTimers}`);
        return true;
      },
      async onStuck(how) {
        if (fault) throw fault;
        if (how === "loop") return onFault(endlessLoop(agentScripts));
        if (attempts.parked && !inCode()) return attempts.stop("nothing more is scheduled");
        await record.catchUp();
        rig.onStall?.(inCode());
        onFault(new Error(describeStall(record.state, inCode())));
      },
    });
    if (fault) throw fault;

    const result = await ended;
    const { ending } = result;
    const leftOver = [agentScripts, workspaces, events, user].flatMap(
      (list) => list?.leftOver() ?? [],
    );
    if (leftOver.length > 0 && !rig.allowsLeftOver) {
      const why = "reason" in ending ? `: ${ending.reason}` : ".";
      const message = [...leftOver, `The run ended ${ending.outcome}${why}`].join("\n");
      throw new Error(message, { cause: result.error });
    }
    return { result, describe: () => finish(result) };
  } finally {
    stopFollowing();
    events.close();
  }
}

async function sendFirstEvent(
  workflow: AnyWorkflow,
  { event, earlier }: TestOptions<unknown>,
  launch: AttemptOptions["launch"],
  events: EventSender,
): Promise<void> {
  if (!event) return;
  await events.check("`event`", event);
  if (!earlier && !mayStart(workflow, event.name)) {
    throw new Error(
      `\`event\`: "${event.name}" is not in the workflow's \`starts\`. Put it in \`events\`.`,
    );
  }
  await events.send(event, launchOf(workflow, launch));
}

/** A test has only one run, so an event to any other run is only listed in `emits`. */
function emitTo(ref: string, events: EventSender, emits: TestEmit[]): AttemptOptions["emitTo"] {
  return async ({ workflow: { meta }, id, event }) => {
    const { id: eventId, name, data } = event;
    const seen = emits.some(
      (emit) => emit.workflow === meta.name && emit.id === id && emit.eventId === eventId,
    );
    if (!seen) emits.push({ workflow: meta.name, id, name, data, eventId });
    if (runRef(meta.name, id) === ref) return events.deliver(event);
    return { outcome: seen ? "duplicate" : "accepted" };
  };
}

/** Calls `hear` with each entry after position `after`. Returns a function that stops it. */
function follow(
  store: Store,
  ref: string,
  after: number,
  hear: (entry: Entry) => void,
): () => void {
  let position = after;
  let reading = Promise.resolve();
  return store.watch(() => {
    reading = reading.then(async () => {
      const entries = await store.read(ref, position);
      position += entries.length;
      for (const entry of entries) hear(entry);
    });
  });
}

function endlessLoop({ turns }: AgentScripts): Error {
  const last = turns.at(-1);
  const where = last ? `${last.agent}, turn ${last.n}: ` : "";
  return new Error(`${where}this looks like an endless loop.`);
}
