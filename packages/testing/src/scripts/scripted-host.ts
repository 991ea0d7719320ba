import { type Clock, messageOf, NO_USAGE, parseDuration } from "@awf/core";
import type { AgentDriver, AgentHost, HostedAgent, TurnRequest } from "@awf/engine";
import { CALLER } from "@awf/engine";
import {
  type Abilities,
  checkFolder,
  checkSwitch,
  type KnownRuntimes,
  refuseSwitch,
  resolveRuntime,
} from "@awf/engine/internal";
import type { TurnEnding, TurnEvent } from "@awf/harness";
import type { AgentScripts } from "./agent-scripts.ts";
import type { NoAnswer } from "./answers.ts";
import { knownRuntimes } from "./known-runtimes.ts";
import type { RunningScript, RunningScripts } from "./running-scripts.ts";
import { ScriptShell } from "./script-shell.ts";
import { ScriptedOperation } from "./scripted-operation.ts";
import type { TurnRecord } from "./turn.ts";

export interface ScriptedHostOptions {
  readonly agentScripts: AgentScripts;
  readonly running: RunningScripts;
  readonly clock: Clock;
  /** What each agent's spec is checked against, as a real host checks it. */
  readonly runtimes?: KnownRuntimes<Abilities>;
  /** Whether an agent is refused if its `cwd` is missing. */
  readonly checksFolders?: boolean;
  /** Called when a script is missing, throws or gives an answer that is refused. */
  onFault(error: Error): void;
  /** The turn's script starts once this has resolved. */
  beforeScript?(turn: TurnRecord): Promise<void>;
}

interface Playing {
  readonly operation: string;
  readonly scripted: ScriptedOperation;
  readonly shell: ScriptShell;
  /** The scripts under way; absent between a return and a nudge or reminder. */
  play?: Promise<NoAnswer | undefined>;
  script?: RunningScript;
  /** Its turn failed. A retry is a new turn, with the next entry of a list. */
  failed?: true;
}

/** Runs one attempt's turns in this process, with scripts in place of harnesses. */
export class ScriptedHost implements AgentHost {
  readonly #options: ScriptedHostOptions;
  readonly #playing = new Map<string, Playing>();
  #closed = false;

  constructor(options: ScriptedHostOptions) {
    this.#options = options;
  }

  async open(agent: HostedAgent): Promise<AgentDriver> {
    const { key, cwd } = agent;
    const { agentScripts, runtimes, checksFolders } = this.#options;
    const placement = agent.runtime === CALLER ? "caller" : undefined;
    const { harness } = resolveRuntime(agent, (!placement && runtimes) || knownRuntimes(undefined));
    const { resumes, asksPermission, loadsSkills } = harness;
    if (checksFolders) checkFolder(agent);
    if (agent.spec) agentScripts.opened.set(key, { ...agent.spec, key, cwd });
    const ref = { id: `script-${key}`, cwd };
    // A script that outlives its attempt stops at its next call, as an agent's process would be gone.
    const serve: HostedAgent["serve"] = (request) =>
      this.#closed ? new Promise(() => undefined) : agent.serve(request);
    const turn = (request: TurnRequest): AsyncIterable<TurnEvent> =>
      this.#turn({ ...agent, serve }, request);
    return {
      runtime: { harness: "script", resumes, placement },
      traits: { asksPermission, loadsSkills },
      set: placement ? refuseSwitch : async ({ effort }) => checkSwitch(harness, effort),
      fork: harness.fork && !placement ? async () => ref : undefined,
      async session(resume) {
        agentScripts.recall(key, resume?.memo);
        return {
          get ref() {
            const memo = agentScripts.memo(key);
            return memo === undefined ? ref : { ...ref, memo };
          },
          command: "wfa",
          turn,
          compact: placement || harness.compacts === false ? undefined : compact,
        };
      },
      release: async () => undefined,
      rest: async () => undefined,
      close: async () => undefined,
    };
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const { script } of this.#playing.values()) script?.end();
    this.#playing.clear();
  }

  async *#turn(agent: HostedAgent, request: TurnRequest): AsyncIterable<TurnEvent> {
    const { id, briefing, signal } = request;
    const { agentScripts } = this.#options;
    const playing = this.#playingOf(agent, request);
    const { scripted, shell } = playing;
    scripted.hear(briefing);
    const paused = shell.begin(id, briefing);
    if (briefing.kind !== "resumed" && briefing.kind !== "reminder")
      agentScripts.turns.push(scripted.record);
    const { n } = scripted.record;
    agentScripts.prompts.push({ agent: agent.key, n, kind: briefing.kind, text: request.prompt });

    const over = new AbortController();
    const interrupted = new Promise<TurnEnding>((resolve) => {
      const interrupt = (): void => resolve({ kind: "interrupted" });
      signal.addEventListener("abort", interrupt, { signal: over.signal });
    });
    const ending = await Promise.race([
      interrupted,
      paused.then((): TurnEnding => ({ kind: "completed" })),
      this.#play(playing, signal).then((gaveUp) =>
        gaveUp?.how === "hang" ? interrupted : endingOf(gaveUp, this.#options.clock.now()),
      ),
    ]);
    over.abort("over");
    if (ending.kind === "failed" && !this.#closed) {
      playing.failed = true;
      agentScripts.moveOn(agent.key);
    }
    yield { kind: "ending", ending, usage: NO_USAGE };
  }

  #playingOf(agent: HostedAgent, { briefing, signal }: TurnRequest): Playing {
    const { key } = agent;
    const current = this.#playing.get(key);
    const begunHere = current?.operation === briefing.operation;
    if (begunHere && !current.failed) return current;

    const { clock, agentScripts } = this.#options;
    const shell = new ScriptShell(
      agent,
      clock,
      (promise) => playing.script?.waitFor(promise) ?? promise,
    );
    const scripts = agentScripts.scriptsFor(key, briefing);
    const scripted = new ScriptedOperation(agent, { briefing, signal }, shell, scripts);
    if (!begunHere && briefing.progress) {
      shell.recall(briefing.progress);
      scripted.recall(briefing.progress);
    }
    const playing: Playing = { operation: briefing.operation, scripted, shell };
    // A script whose operation is over is abandoned where it stands.
    signal.addEventListener("abort", () => playing.script?.end());
    this.#playing.set(key, playing);
    return playing;
  }

  #play(playing: Playing, signal: AbortSignal): Promise<NoAnswer | undefined> {
    if (playing.play) return playing.play;
    const script = this.#options.running.start();
    playing.script = script;
    playing.play = Promise.resolve(this.#options.beforeScript?.(playing.scripted.record))
      .then(() => playing.scripted.play())
      .catch((cause): NoAnswer => {
        const { agent, n, cause: started } = playing.scripted.record;
        const turn = started
          ? `turn ${n} started by a message from ${started.message.from}`
          : `turn ${n}`;
        const fault = new Error(`${agent}, ${turn}: ${messageOf(cause)}`, { cause });
        if (!signal.aborted && !this.#closed) this.#options.onFault(fault);
        return { how: "failed", reason: fault.message };
      })
      .finally(() => {
        script.end();
        playing.play = undefined;
      });
    return playing.play;
  }
}

async function* compact(): AsyncIterable<TurnEvent> {
  yield { kind: "ending", ending: { kind: "completed" }, usage: NO_USAGE };
}

function endingOf(gaveUp: NoAnswer | undefined, now: number): TurnEnding {
  switch (gaveUp?.how) {
    case "blocked":
    case "timed-out":
      return { kind: gaveUp.how, reason: gaveUp.reason };
    case "failed":
      return { kind: "failed", reason: gaveUp.reason, retryable: false, ...gaveUp.details };
    case "limited": {
      const { reason, resets } = gaveUp;
      const retryAt = typeof resets === "string" ? now + parseDuration(resets) : resets?.getTime();
      return { kind: "failed", reason, retryable: true, limited: true, retryAt };
    }
    default:
      return { kind: "completed" };
  }
}
