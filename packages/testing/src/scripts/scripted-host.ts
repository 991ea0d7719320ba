import { type Clock, messageOf, NO_USAGE } from "@awf/core";
import type { AgentDriver, AgentHost, HostedAgent, TurnRequest } from "@awf/engine";
import type { TurnEnding, TurnEvent } from "@awf/harness";
import type { NoAnswer, Scripts } from "./entries.ts";
import { type Books, Performance } from "./performance.ts";
import { type RunningScript, RunningScripts } from "./running-scripts.ts";
import { ScriptBook } from "./script-book.ts";
import { ScriptShell } from "./script-shell.ts";
import type { TurnRecord } from "./turn.ts";

interface Playing {
  readonly operation: string;
  readonly performance: Performance;
  readonly shell: ScriptShell;
  /** The scripts under way; absent between a return and a nudge or reminder. */
  play?: Promise<NoAnswer | undefined>;
  script?: RunningScript;
}

/** Does each agent's turns by its script, in this process. */
export class ScriptedHost implements AgentHost {
  readonly running: RunningScripts = new RunningScripts();
  readonly turns: TurnRecord[] = [];
  readonly #books: Books;
  readonly #clock: Clock;
  readonly #onFault: (error: Error) => void;
  readonly #counts = new Map<string, number>();
  readonly #playing = new Map<string, Playing>();

  /** `onFault` hears of a script that is missing, throws or gives an answer that is refused. */
  constructor(scripts: Scripts, clock: Clock, onFault: (error: Error) => void) {
    this.#books = {
      agents: new ScriptBook("agents", scripts.agents),
      messages: new ScriptBook("messages", scripts.messages),
    };
    this.#clock = clock;
    this.#onFault = onFault;
  }

  leftOver(): string[] {
    return [...this.#books.agents.leftOver(), ...this.#books.messages.leftOver()];
  }

  async open(agent: HostedAgent): Promise<AgentDriver> {
    const ref = { id: `script-${agent.key}`, cwd: agent.cwd };
    const turn = (request: TurnRequest): AsyncIterable<TurnEvent> => this.#turn(agent, request);
    return {
      runtime: { harness: "script", resumes: true },
      traits: { asksPermission: true, loadsSkills: true },
      set: async () => undefined,
      fork: async () => ref,
      session: async () => ({ ref, command: "wfa", turn, compact }),
      release: async () => undefined,
      close: async () => undefined,
    };
  }

  async close(): Promise<void> {
    this.#playing.clear();
  }

  async *#turn(agent: HostedAgent, request: TurnRequest): AsyncIterable<TurnEvent> {
    const { id, briefing, signal } = request;
    const playing = this.#playingOf(agent, request);
    const { performance, shell } = playing;
    performance.hear(briefing, ({ answers }) => shell.asked(answers));
    const paused = shell.begin(id, briefing);
    if (briefing.kind !== "resumed" && briefing.kind !== "reminder")
      this.turns.push(performance.record);

    const over = new AbortController();
    const interrupted = new Promise<TurnEnding>((resolve) => {
      const interrupt = (): void => resolve({ kind: "interrupted" });
      signal.addEventListener("abort", interrupt, { signal: over.signal });
    });
    const ending = await Promise.race([
      interrupted,
      paused.then((): TurnEnding => ({ kind: "completed" })),
      this.#play(playing, signal).then((gaveUp) =>
        gaveUp?.how === "hang" ? interrupted : endingOf(gaveUp),
      ),
    ]);
    over.abort("over");
    // A retry is a new turn, with the next entry of a list.
    if (ending.kind === "failed") this.#playing.delete(agent.key);
    yield { kind: "ending", ending, usage: NO_USAGE };
  }

  #playingOf(agent: HostedAgent, { briefing, signal }: TurnRequest): Playing {
    const { key } = agent;
    const current = this.#playing.get(key);
    if (current?.operation === briefing.operation) return current;

    const counter = `${briefing.task ? "task" : "message"} ${key}`;
    const n = (this.#counts.get(counter) ?? 0) + 1;
    this.#counts.set(counter, n);
    const shell = new ScriptShell(
      agent,
      this.#clock,
      (promise) => playing.script?.waitFor(promise) ?? promise,
    );
    const performance = new Performance(agent, n, briefing, shell, this.#books);
    const playing: Playing = { operation: briefing.operation, performance, shell };
    // A script whose operation is over is abandoned where it stands.
    signal.addEventListener("abort", () => playing.script?.end());
    this.#playing.set(key, playing);
    return playing;
  }

  #play(playing: Playing, signal: AbortSignal): Promise<NoAnswer | undefined> {
    if (playing.play) return playing.play;
    const script = this.running.start();
    playing.script = script;
    playing.play = playing.performance
      .play()
      .catch((cause): NoAnswer => {
        const { agent, n, cause: started } = playing.performance.record;
        const turn = started
          ? `turn ${n} started by a message from ${started.message.from}`
          : `turn ${n}`;
        const fault = new Error(`${agent}, ${turn}: ${messageOf(cause)}`, { cause });
        if (!signal.aborted) this.#onFault(fault);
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

function endingOf(gaveUp: NoAnswer | undefined): TurnEnding {
  switch (gaveUp?.how) {
    case "blocked":
    case "timed-out":
      return { kind: gaveUp.how, reason: gaveUp.reason };
    case "failed":
      return { kind: "failed", reason: gaveUp.reason, retryable: false, ...gaveUp.details };
    default:
      return { kind: "completed" };
  }
}
