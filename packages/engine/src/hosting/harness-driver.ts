import { mkdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { AgentRuntime } from "@awf/core";
import { shellWords } from "@awf/core/internal";
import {
  type Environment,
  HarnessError,
  type PaneSession,
  type Session,
  type SessionOptions,
  type SessionRef,
  type Spawn,
  type StartPane,
  type TurnEvent,
} from "@awf/harness";
import { hidingMcpSecrets } from "@awf/harness/internal";
import { type AgentChannel, type ChannelPlace, openAgentChannel } from "./agent-channel.ts";
import { attach } from "./attachments.ts";
import type { AgentDriver, Attachments, DrivenSession, DriverTraits, HostedAgent } from "./host.ts";
import { installLauncher } from "./launchers.ts";
import { checkSwitch, type ResolvedRuntime } from "./runtimes.ts";
import type { Confine, Confined } from "./sandboxing.ts";
import type { WarmPool } from "./warm-pool.ts";

const DEFAULT_PATIENCE_MS = 8000;

export interface DriverOptions extends ChannelPlace {
  readonly agent: HostedAgent;
  readonly runtime: ResolvedRuntime;
  readonly env: Environment;
  readonly pool: WarmPool;
  /** Where to install the agent's `wfa`. Without this, `wfa` stays in the channel's folder. */
  readonly launcher: string | undefined;
  readonly archive: string;
  /** The folder for copies of attached files that the agent may not read in place. */
  readonly copies: string;
  /** The pane may outlast the agent, so `close` leaves the pane to the host. */
  readonly keepsPane: boolean;
  readonly confine: Confine;
  readonly reach?: AgentDriver["reach"];
  spawner(env: Environment): Spawn;
  paneStarter(env: Environment): StartPane;
}

/** One agent's harness process and `wfa` channel, each started only when a turn needs it. */
export class HarnessDriver implements AgentDriver {
  readonly traits: DriverTraits;
  readonly reach: AgentDriver["reach"];
  readonly fork: AgentDriver["fork"];
  readonly #options: DriverOptions;
  readonly #openers: ReturnType<typeof hidingMcpSecrets>;
  #runtime: ResolvedRuntime;
  #channel: AgentChannel | undefined;
  #uninstall: (() => void) | undefined;
  readonly #warned = new Set<string>();
  #warm: Session | undefined;
  /** The same session as `#warm`, when that runs in a pane. */
  #pane: PaneSession | undefined;
  #turn: string | null = null;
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
    this.reach = options.reach;
    this.#options = options;
    this.#runtime = options.runtime;

    this.#openers = hidingMcpSecrets(harness);
    const { fork } = this.#openers;
    this.fork =
      fork &&
      (async (from, signal, original) => {
        const { ref } = await this.#start(signal, (settings) => fork(from, settings), original);
        this.#keepWarm();
        return ref;
      });
  }

  get runtime(): AgentRuntime {
    const { harness, model, effort, placement } = this.#runtime;
    return {
      harness: harness.name,
      model,
      effort,
      resumes: harness.resumes,
      steers: harness.steers,
      placement: placement === "tui" ? placement : undefined,
    };
  }

  async session(resume: SessionRef | undefined, signal: AbortSignal): Promise<DrivenSession> {
    const openInPane = this.#runtime.placement === "tui" && this.#openers.openInPane;
    if (!openInPane) return this.headlessSession(resume, signal);
    if (!this.#pane?.alive) await this.release();
    const { paneStarter, stalls } = this.#options;
    const session = await this.#start(signal, async (settings, enclose) => {
      const startPane = enclose(paneStarter);
      const onSignOfLife = (): void => stalls.noteActivity();
      const onPrompt = (): void => this.#channel?.setTurn(this.#turn);
      this.#pane = await openInPane({ ...settings, resume, startPane, onSignOfLife, onPrompt });
      return this.#pane;
    });
    return this.#drive(session);
  }

  async headlessSession(
    resume: SessionRef | undefined,
    signal: AbortSignal,
  ): Promise<DrivenSession> {
    if (this.#pane) await this.release();
    return this.#drive(
      await this.#start(signal, (settings) => this.#openers.open({ ...settings, resume })),
    );
  }

  #drive(session: Session): DrivenSession {
    const { stalls } = this.#options;
    const compact = session.compact?.bind(session);
    return {
      get ref() {
        return session.ref;
      },
      command: shellWords([this.#launcher()]),
      turn: (request) =>
        this.#stream(request.id, request.signal, (watched) =>
          session.turn(request.prompt, watched, request.options),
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
    checkSwitch(this.#runtime.harness, effort);
    this.#runtime = { ...this.#runtime, model, effort };
    await this.release();
  }

  attach(files: readonly string[]): Promise<Attachments> {
    return attach(files, this.#options.agent.cwd, this.#options.copies);
  }

  async release(): Promise<void> {
    this.#options.pool.forget(this);
    const session = this.#warm;
    this.#warm = undefined;
    this.#pane = undefined;
    if (session) this.#released = session.release();
    await this.#released;
  }

  async rest(): Promise<void> {
    if (!this.#pane) await this.release();
  }

  async close(): Promise<void> {
    await (this.#options.keepsPane ? this.rest() : this.release());
    this.#uninstall?.();
    await this.#channel?.close();
    this.#channel = undefined;
  }

  async #start(
    signal: AbortSignal,
    open: (settings: SessionOptions, enclose: Confined["enclose"]) => Promise<Session>,
    forkOf?: string,
  ): Promise<Session> {
    const { pool, stalls, confine, wfaScript, launcher, copies } = this.#options;
    await pool.use(this);
    // A session has one writer, so the old process must be gone before the next resumes it.
    await this.#released;
    const watched = stalls.watch(signal);
    try {
      if (this.#warm) return this.#warm;
      const { launcher: own, alive } = this.#openChannel();
      // Installed at each start, because another of the agent's runtimes may have used the path
      // meanwhile.
      if (launcher) this.#uninstall = installLauncher(launcher, own);
      const read = [dirname(this.#launcher()), wfaScript, ...(alive ? [alive] : [])];
      const { settings, enclose } = await confine(this.#settings(watched.signal), {
        read,
        copies,
        forkOf,
      });
      this.#warm = await open(settings, enclose);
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
    const { agent, folder, spawner, stalls, archive, copies } = this.#options;
    const { cwd, permissions: given, skills, mcp } = agent;
    const { model, effort } = this.#runtime;
    const path = [dirname(this.#launcher()), this.#options.env.PATH]
      .filter(Boolean)
      .join(delimiter);
    const env = { ...this.#options.env, PATH: path };
    const scratch = join(folder, "own");
    mkdirSync(scratch, { recursive: true, mode: 0o700 });
    return {
      cwd,
      env,
      model,
      effort,
      channel: this.#openChannel().folder,
      scratch,
      archive,
      permissions:
        given.level === "full" ? given : { ...given, read: [...(given.read ?? []), copies] },
      skills,
      mcp,
      spawn: (...command) => stalls.tap(spawner(env)(...command)),
      signal,
      warn: (message) => {
        if (!this.#warned.has(message)) agent.warn(message);
        this.#warned.add(message);
      },
      onSignOfLife: () => stalls.noteActivity(),
    };
  }

  #launcher(): string {
    return this.#options.launcher ?? this.#openChannel().launcher;
  }

  #openChannel(): AgentChannel {
    this.#channel ??= openAgentChannel(this.#options);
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
    this.#turn = turn;
    if (!this.#pane) channel.setTurn(turn);
    try {
      for await (const event of start(watched.signal)) {
        if ("id" in event) stalls.noteRequest(event.id);
        if (event.kind === "ending") await channel.settle();
        completed = event.kind === "ending" && event.ending.kind === "completed";
        const stall = completed ? undefined : watched.stall();
        if (event.kind !== "ending" || !stall) yield event;
        else yield { ...event, ending: { kind: "failed", ...stall } };
      }
    } finally {
      watched.stop();
      this.#turn = null;
      channel.setTurn(null);
      if (completed || this.#pane?.alive) this.#keepWarm();
      else await this.release();
    }
  }

  /**
   * Lets the pool end the idle process. A pane stays until its agent is closed, as must a process
   * that cannot be resumed.
   */
  #keepWarm(): void {
    const { pool, agent } = this.#options;
    if (this.#runtime.harness.resumes && !this.#pane) pool.rest(this, agent.warmMs);
    else pool.forget(this);
  }
}
