import { mkdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { AgentRuntime } from "@awf/core";
import {
  type Environment,
  HarnessError,
  type Session,
  type SessionOptions,
  type SessionRef,
  type Spawn,
  type TurnEvent,
} from "@awf/harness";
import { type Channel, openChannel } from "@awf/wfa";
import { misuse } from "../misuse.ts";
import { shellWord } from "../prompts/quoting.ts";
import type { AgentDriver, DrivenSession, DriverTraits, HostedAgent } from "./host.ts";
import { checkEffort, type ResolvedRuntime } from "./runtimes.ts";
import type { StallWatch } from "./stall-watch.ts";
import type { WarmPool } from "./warm-pool.ts";

const DEFAULT_PATIENCE_MS = 8000;

export interface DriverOptions {
  readonly agent: HostedAgent;
  readonly runtime: ResolvedRuntime;
  readonly env: Environment;
  readonly wfaScript: string;
  /** A path of this agent's own, for its channel and its adapter's files. */
  readonly folder: string;
  readonly pool: WarmPool;
  readonly stalls: StallWatch;
  spawner(env: Environment): Spawn;
}

/** One agent's harness process and `wfa` channel, each started only when a turn needs it. */
export class HarnessDriver implements AgentDriver {
  readonly traits: DriverTraits;
  readonly fork: AgentDriver["fork"];
  readonly #options: DriverOptions;
  #runtime: ResolvedRuntime;
  #channel: Channel | undefined;
  #warm: Session | undefined;
  #released: Promise<unknown> = Promise.resolve();

  constructor(options: DriverOptions) {
    const { harness } = options.runtime;
    const {
      asksPermission,
      letsGoEarly,
      loadsSkills,
      commandPatienceMs = DEFAULT_PATIENCE_MS,
    } = harness;
    this.traits = { asksPermission, letsGoEarly, loadsSkills, commandPatienceMs };
    this.#options = options;
    this.#runtime = options.runtime;

    const fork = harness.fork?.bind(harness);
    this.fork =
      fork &&
      (async (from, signal) => {
        const { ref } = await this.#start(signal, (settings) => fork(from, settings));
        this.#rest();
        return ref;
      });
  }

  get runtime(): AgentRuntime {
    const { harness, model, effort } = this.#runtime;
    return {
      harness: harness.name,
      model,
      effort,
      resumes: harness.resumes,
      steers: harness.steers,
    };
  }

  async session(resume: SessionRef | undefined, signal: AbortSignal): Promise<DrivenSession> {
    const { stalls } = this.#options;
    const session = await this.#start(signal, (settings) =>
      this.#runtime.harness.open({ ...settings, resume }),
    );
    const compact = session.compact?.bind(session);
    return {
      get ref() {
        return session.ref;
      },
      command: shellWord(this.#openChannel().launcher),
      turn: (request) =>
        this.#stream(request.id, request.signal, (watched) =>
          session.turn(request.prompt, watched),
        ),
      compact:
        compact &&
        ((prompt, given) => this.#stream(null, given, (watched) => compact(prompt, watched))),
      steer: session.steer?.bind(session),
      async answer(id, answer) {
        stalls.answered(id);
        return (await session.answer?.(id, answer)) ?? false;
      },
    };
  }

  async set({
    model = this.#runtime.model,
    effort = this.#runtime.effort,
  }: Parameters<AgentDriver["set"]>[0]): Promise<void> {
    const { harness } = this.#runtime;
    if (!harness.switches) {
      throw misuse(
        `${harness.name} cannot switch model or effort in a session. Open another agent.`,
      );
    }
    checkEffort(harness, effort);
    this.#runtime = { harness, model, effort };
    await this.release();
  }

  async release(): Promise<void> {
    this.#options.pool.forget(this);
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

  async #start(
    signal: AbortSignal,
    open: (settings: SessionOptions) => Promise<Session>,
  ): Promise<Session> {
    const { pool, stalls } = this.#options;
    await pool.use(this);
    // A session has one writer, so the old process must be gone before the next resumes it.
    await this.#released;
    const watched = stalls.watch(signal);
    try {
      this.#warm ??= await open(this.#settings(watched.signal));
      return this.#warm;
    } catch (error) {
      pool.forget(this);
      const stall = watched.stall();
      throw stall ? new HarnessError(stall) : error;
    } finally {
      watched.stop();
    }
  }

  #settings(signal: AbortSignal): SessionOptions {
    const { agent, folder, spawner, stalls } = this.#options;
    const { cwd, permissions, skills } = agent;
    const { model, effort } = this.#runtime;
    const { launcher, folder: channel } = this.#openChannel();
    const path = [dirname(launcher), this.#options.env.PATH].filter(Boolean).join(delimiter);
    const env = { ...this.#options.env, PATH: path };
    const scratch = join(folder, "own");
    mkdirSync(scratch, { recursive: true, mode: 0o700 });
    const spawn: Spawn = (...command) => stalls.tap(spawner(env)(...command));
    return { cwd, env, model, effort, channel, scratch, permissions, skills, spawn, signal };
  }

  #openChannel(): Channel {
    const { agent, folder, wfaScript, stalls } = this.#options;
    this.#channel ??= openChannel({
      root: join(folder, "wfa"),
      script: wfaScript,
      serve(request) {
        stalls.owe(request);
        return agent.serve(request).finally(() => stalls.answered(request));
      },
      onRefused: (problem) => agent.warn(`refused a file in its wfa folder: ${problem}`),
    });
    return this.#channel;
  }

  async *#stream(
    turn: string | null,
    signal: AbortSignal,
    start: (signal: AbortSignal) => AsyncIterable<TurnEvent>,
  ): AsyncIterable<TurnEvent> {
    const { stalls } = this.#options;
    const channel = this.#openChannel();
    const watched = stalls.watch(signal);
    let completed = false;
    channel.setTurn(turn);
    try {
      for await (const event of start(watched.signal)) {
        if ("id" in event) stalls.owe(event.id);
        completed = event.kind === "ending" && event.ending.kind === "completed";
        const stall = completed ? undefined : watched.stall();
        yield event.kind === "ending" && stall
          ? { ...event, ending: { kind: "failed", ...stall } }
          : event;
      }
    } finally {
      watched.stop();
      channel.setTurn(null);
      if (completed) this.#rest();
      else await this.release();
    }
  }

  /** A process whose session cannot be resumed must stay until its agent is closed. */
  #rest(): void {
    if (this.#runtime.harness.resumes) this.#options.pool.rest(this, this.#options.agent.warmMs);
    else this.#options.pool.forget(this);
  }
}
