import { delimiter, dirname } from "node:path";
import type { AgentRuntime, Clock } from "@awf/core";
import type { Environment, Session, SessionRef, Spawn, TurnEvent } from "@awf/harness";
import { type Channel, openChannel } from "@awf/wfa";
import { shellWord } from "../prompts/quoting.ts";
import type { AgentDriver, DrivenSession, HostedAgent, TurnRequest } from "./host.ts";
import type { ResolvedRuntime } from "./runtimes.ts";

/** A warm turn starts many times faster than a cold one, but an idle process holds much memory. */
const IDLE_MS = 30_000;
const DEFAULT_PATIENCE_MS = 8000;

export interface DriverOptions {
  readonly agent: HostedAgent;
  readonly runtime: ResolvedRuntime;
  readonly env: Environment;
  readonly clock: Clock;
  readonly wfaScript: string;
  readonly channelRoot: string;
  spawner(env: Environment): Spawn;
}

/** One agent's harness process and `wfa` channel, each started only when a turn needs it. */
export class HarnessDriver implements AgentDriver {
  readonly runtime: AgentRuntime;
  readonly asksPermission: boolean;
  readonly commandPatienceMs: number;
  readonly #options: DriverOptions;
  #channel: Channel | undefined;
  #warm: Session | undefined;
  #released: Promise<unknown> = Promise.resolve();
  #cancelIdle: (() => void) | undefined;

  constructor(options: DriverOptions) {
    const { harness, model, effort } = options.runtime;
    this.runtime = {
      harness: harness.name,
      model,
      effort,
      resumes: harness.resumes,
      steers: harness.steers,
    };
    this.asksPermission = harness.asksPermission ?? false;
    this.commandPatienceMs = harness.commandPatienceMs ?? DEFAULT_PATIENCE_MS;
    this.#options = options;
  }

  async session(resume: SessionRef | undefined, signal: AbortSignal): Promise<DrivenSession> {
    this.#cancelIdle?.();
    // A session has one writer, so the old process must be gone before the next resumes it.
    await this.#released;
    const channel = this.#openChannel();
    const session = this.#warm ?? (await this.#open(channel, resume, signal));
    this.#warm = session;
    return {
      get ref() {
        return session.ref;
      },
      command: shellWord(channel.launcher),
      answer: session.answer?.bind(session),
      steer: session.steer?.bind(session),
      turn: (request) => this.#turn(session, channel, request),
    };
  }

  async release(): Promise<void> {
    this.#cancelIdle?.();
    const session = this.#warm;
    this.#warm = undefined;
    if (session) this.#released = session.release();
    await this.#released;
  }

  async close(): Promise<void> {
    await this.release();
    await this.#channel?.close();
    this.#channel = undefined;
  }

  #openChannel(): Channel {
    const { agent, channelRoot, wfaScript } = this.#options;
    this.#channel ??= openChannel({
      root: channelRoot,
      script: wfaScript,
      serve: agent.serve,
      onRefused: (problem) => agent.warn(`refused a file in its wfa folder: ${problem}`),
    });
    return this.#channel;
  }

  #open(channel: Channel, resume: SessionRef | undefined, signal: AbortSignal): Promise<Session> {
    const { agent, runtime, spawner } = this.#options;
    const { harness, model, effort } = runtime;
    const path = [dirname(channel.launcher), this.#options.env.PATH].filter(Boolean);
    const env = { ...this.#options.env, PATH: path.join(delimiter) };
    const { cwd } = agent;
    const spawn = spawner(env);
    return harness.open({
      cwd,
      env,
      model,
      effort,
      channel: channel.folder,
      resume,
      spawn,
      signal,
    });
  }

  async *#turn(session: Session, channel: Channel, request: TurnRequest): AsyncIterable<TurnEvent> {
    const { clock, runtime } = this.#options;
    let completed = false;
    channel.setTurn(request.id);
    try {
      for await (const event of session.turn(request.prompt, request.signal)) {
        completed = event.kind === "ending" && event.ending.kind === "completed";
        yield event;
      }
    } finally {
      channel.setTurn(null);
      if (!completed) await this.release();
      else if (runtime.harness.resumes) {
        this.#cancelIdle = clock.at(clock.now() + IDLE_MS, () => void this.release());
      }
    }
  }
}
