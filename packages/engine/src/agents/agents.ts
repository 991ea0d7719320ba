import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { OnLimit } from "@awf/core";
import { isInChild, qualify, splitQualified } from "@awf/core/internal";
import type { Agent, AgentSpec, Runtime } from "@awf/workflow";
import type { AttemptWriter } from "../attempt/writer.ts";
import { type AgentDriver, type AgentHost, CALLER } from "../hosting/host.ts";
import type { Grants } from "../messaging/grants.ts";
import { forkNotice, skillList } from "../prompts/instructions.ts";
import { paragraphs } from "../prompts/quoting.ts";
import type { UserQuestions } from "../questions/ask-user.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Branch } from "../scopes/branch.ts";
import type { Scope } from "../scopes/scope.ts";
import type { Confinement } from "../workspace/confinement.ts";
import type { Worktrees } from "../workspace/worktrees.ts";
import type { Fork, OpenAgent } from "./agent.ts";
import type { AgentCalls } from "./calls.ts";
import { agentIn, type LiveAgent, runtimeOf } from "./live-agent.ts";
import { mcpServersOf } from "./mcp-spec.ts";
import type { Observers } from "./observers.ts";
import type { OwnQuestions } from "./own-questions.ts";
import { retryPolicyOf } from "./retry.ts";
import { openCandidates, RuntimeList } from "./runtime-list.ts";
import type { SessionChanges } from "./session-changes.ts";
import { checkSpec, keepAliveOf, limitPolicyOf, permissionsOf, skillsOf } from "./spec.ts";
import { checkTools } from "./tool-spec.ts";
import type { TurnQueue } from "./turn-queue.ts";

interface AgentsDeps {
  readonly writer: AttemptWriter;
  readonly activity: Activity;
  readonly runScope: Scope;
  readonly host: AgentHost;
  readonly cwd: string;
  /** From `--on-limit`, or else from the configuration. */
  readonly onLimit?: OnLimit;
  readonly worktrees: Pick<Worktrees, "writableFrom">;
  readonly confinement: Pick<Confinement, "admit" | "worktreeAround">;
  readonly grants: Pick<Grants, "admit">;
  readonly user: Pick<UserQuestions, "check">;
  readonly ownQuestions: Pick<OwnQuestions, "tell">;
  readonly sessions: Pick<SessionChanges, "copy">;
  readonly calls: AgentCalls;
  /** The paths of the branches that have given the agent a task, leaving out rewound tasks. */
  usersOf(key: string): string[];
  createObservers(agent: () => Agent, cwd: string): Observers;
  createQueue(live: LiveAgent): TurnQueue;
  createHandle(opened: OpenAgent, fork: Fork): Agent;
}

interface Opening {
  readonly spec: AgentSpec;
  readonly agent: Promise<Agent>;
  readonly batch: number;
  /** The innermost branch that contains all the code which has opened this agent. */
  owner: Branch;
}

/** The agents that the code has opened in this attempt. */
export class Agents {
  readonly #deps: AgentsDeps;
  readonly #agents = new Map<string, Opening>();
  readonly #open = new Map<string, OpenAgent>();

  constructor(deps: AgentsDeps) {
    this.#deps = deps;
  }

  /**
   * `child` is the key of the child workflow that opens the agent. A fork starts on the current
   * runtime of the agent `forkOf`.
   */
  async open(child: string | undefined, given: AgentSpec, forkOf?: string): Promise<Agent> {
    checkSpec(given);
    const key = qualify(child, given.key);
    const spec = { ...given, key, cwd: resolve(this.#deps.cwd, given.cwd ?? ".") };
    const earlier = this.#agents.get(key);
    const batch = this.#deps.writer.state.batches;
    // A wake between two passes of an event loop would forget that the agent was closed. To behave
    // the same with or without a wake, every new pass may open the key again.
    const closedBefore =
      earlier && earlier.batch < batch && this.#open.get(key)?.live.closed.aborted;
    const { runScope } = this.#deps;
    const { branch } = runScope.innermost();
    const isLeftOver = earlier?.owner.isRewound === true;
    if (closedBefore && !isLeftOver) this.#open.delete(key);
    else if (earlier && (!isLeftOver || this.#isUsedOutside(key, earlier.owner))) {
      if (!isLeftOver && !isDeepStrictEqual(earlier.spec, spec))
        throw misuse(`${key} is already open with a different spec. Give this agent another key.`);
      const { chain } = branch;
      earlier.owner = earlier.owner.chain.find((it) => chain.includes(it)) ?? runScope.branch;
      return earlier.agent;
    }
    this.#checkLetterCase(key);
    const start = (): Promise<Agent> => this.#start(spec, forkOf);
    const agent = isLeftOver ? this.#retire(key).then(start) : start();
    this.#agents.set(key, { spec, agent, batch, owner: branch });
    // A key that could not be opened is free again, so the code can fall back on another runtime.
    agent.catch(() => this.#agents.delete(key));
    return agent;
  }

  async caller(child: string | undefined, spec: Pick<AgentSpec, "key">): Promise<Agent | null> {
    checkOptions("wf.agents.caller", spec, ["key"]);
    if (!this.#deps.writer.state.start?.launch.caller) return null;
    const other = [...this.#agents].find(([, { spec }]) => spec.runtime === CALLER)?.[0];
    if (other !== undefined && other !== qualify(child, spec.key))
      throw misuse(`The calling session is already open as ${other}. Use that key.`);
    return this.open(child, { key: spec.key, runtime: CALLER, retry: false });
  }

  /** Whether the code has this agent open, and has not closed it. */
  isOpen(key: string): boolean {
    return this.#open.get(key)?.live.closed.aborted === false;
  }

  cwdOf(key: string): string | undefined {
    return this.#open.get(key)?.live.cwd;
  }

  /**
   * Stops the agents of a child workflow that is ending. Records nothing, because the entry that
   * ends the child also closes its agents.
   */
  async stopAllIn(child: string, reason: string): Promise<void> {
    const own = [...this.#open.values()].filter(
      ({ live }) => isInChild(live.key, child) && !live.closed.aborted,
    );
    await Promise.all(
      own.map(async ({ live, queue, closer }) => {
        closer.abort(reason);
        await queue.stopped;
        await this.#deps.activity.during("work", () => live.driver.close());
      }),
    );
  }

  /** The open agents that only the items at `paths` have used, and the agents in `worktrees`. */
  workingFor(paths: readonly string[], worktrees: readonly string[]): OpenAgent[] {
    const isInside = (path: string): boolean => paths.some((item) => path.startsWith(item));
    return [...this.#open].flatMap(([key, opened]) => {
      const { worktree = "" } = agentIn(this.#deps.writer.state, key);
      const owner = this.#agents.get(key)?.owner.path ?? "";
      const isOwn = isInside(owner) && this.#deps.usersOf(key).every(isInside);
      return isOwn || worktrees.includes(worktree) ? opened : [];
    });
  }

  releaseAll(): Promise<unknown> {
    return Promise.all([...this.#open.values()].map(({ live }) => live.driver.release()));
  }

  async tell(key: string, text: string): Promise<"steered" | "queued"> {
    const opened = this.#open.get(key);
    if (!opened) throw misuse(`There is no open agent "${key}".`);
    return this.#deps.ownQuestions.tell(opened.live, text);
  }

  /** Resolves once the attempt's scope has ended and no agent is in an operation. */
  async stopped(): Promise<void> {
    await Promise.all([...this.#open.values()].map(({ queue }) => queue.stopped));
  }

  /**
   * Whether code outside the rewound item that contains `owner` uses the agent. Replacing the agent
   * would leave that code with a closed one.
   */
  #isUsedOutside(key: string, owner: Branch): boolean {
    const { path } = owner.chain.findLast(({ isRewound }) => isRewound) ?? owner;
    return this.isOpen(key) && this.#deps.usersOf(key).some((user) => !user.startsWith(path));
  }

  /**
   * Closes an agent whose item was rewound, so that the item can open it again with new callbacks.
   * Records nothing, so the agent keeps its session and its routes.
   */
  async #retire(key: string): Promise<void> {
    const opened = this.#open.get(key);
    if (!opened) return;
    await opened.queue.pauseMessages().idle;
    opened.closer.abort("its item was rewound");
    await this.#deps.activity.during("work", async () => {
      await opened.queue.stopped;
      await opened.live.driver.close();
    });
    this.#open.delete(key);
  }

  /** A key that is already in the record is never refused, so that its run can go on. */
  #checkLetterCase(key: string): void {
    const { agents: recorded } = this.#deps.writer.state;
    if (recorded.has(key)) return;
    const folded = key.toLowerCase();
    const twin = [...recorded.keys(), ...this.#agents.keys()].find(
      (other) => other !== key && other.toLowerCase() === folded,
    );
    if (twin === undefined || !this.#deps.host.ignoresCase?.()) return;
    throw misuse(
      `The keys ${key} and ${twin} differ only in letter case, so on this file system the two agents would share their files. Choose another key.`,
    );
  }

  async #start(spec: AgentSpec & { readonly cwd: string }, forkOf?: string): Promise<Agent> {
    const { writer, activity } = this.#deps;
    const { key, cwd, env = {} } = spec;
    const tools = checkTools(key, spec.tools);
    const ask = this.#deps.user.check(spec.ask);
    const retry = retryPolicyOf(spec.retry);
    const keepAlive = keepAliveOf(spec, () => agent);
    const skills = skillsOf(spec, this.#deps.cwd);
    const mcp = mcpServersOf(spec, this.#deps.cwd);
    const limitPolicy = limitPolicyOf(spec, this.#deps.onLimit);
    const warn = (message: string): void =>
      writer.submitInBackground({ type: "log", message: `${key}: ${message}` });
    const open = (runtime: Runtime): Promise<AgentDriver> =>
      this.#deps.host.open({
        key,
        spec,
        runtime,
        cwd,
        env,
        skills,
        mcp,
        sandbox: spec.sandbox,
        worktree: this.#deps.confinement.worktreeAround(cwd),
        gitFolders: this.#deps.worktrees.writableFrom(cwd),
        warmMs: keepAlive?.windowMs,
        permissions: permissionsOf(spec, this.#deps.cwd, this.#deps.worktrees.writableFrom(cwd)),
        serve: (request) => this.#deps.calls.serve(live, request),
        warn,
      });
    const { runtime: recorded } = writer.state.agents.get(key) ?? {};
    const runtimes = new RuntimeList(
      await activity.during("work", () => openCandidates(key, spec.runtime, open, warn)),
      Array.isArray(spec.runtime),
      recorded ?? writer.state.agents.get(forkOf ?? key)?.runtime,
    );
    await this.#deps.confinement.admit(spec, runtimes.current.driver.reach);
    const runtime = runtimeOf(runtimes.current);
    if (runtimes.isList && recorded && recorded.harness !== runtime.harness) {
      const from = recorded.name ?? recorded.harness;
      const reason = "it is no longer installed, or no longer in the list";
      await writer.submitOrThrow({ type: "handed-over", agent: key, from, runtime, reason });
    }
    await writer.submitOrThrow({ type: "open-agent", agent: key, runtime });

    const closer = new AbortController();
    setMaxListeners(0, closer.signal);
    const observers = this.#deps.createObservers(() => agent, cwd);
    const live: LiveAgent = {
      key,
      cwd,
      env,
      get instructions() {
        return paragraphs(spec.instructions, !live.driver.traits.loadsSkills && skillList(skills));
      },
      tools,
      retry,
      keepAlive,
      ask,
      observers,
      runtimes,
      get driver() {
        return runtimes.current.driver;
      },
      limitPolicy,
      hasOwnEnv: Object.keys(env).length > 0,
      closed: closer.signal,
    };
    const opened = { live, closer, queue: this.#deps.createQueue(live) };
    const agent: Agent = this.#deps.createHandle(opened, (scope, copy) =>
      this.#fork(opened, spec, scope, copy),
    );
    this.#open.set(key, opened);
    this.#deps.grants.admit(agent, key, cwd);
    return agent;
  }

  async #fork(
    { live, queue }: OpenAgent,
    spec: AgentSpec,
    scope: Scope,
    copy: Pick<AgentSpec, "key" | "instructions">,
  ): Promise<Agent> {
    checkOptions(`${live.key}.fork`, copy, ["key", "instructions"]);
    // A fork belongs to the child workflow that makes it, even if the original agent does not.
    const child = scope.callKey ?? splitQualified(live.key).child;
    const key = qualify(child, copy.key);
    if (!live.driver.fork) {
      throw misuse(
        `${live.driver.runtime.harness} cannot fork a session. Open another agent, with a summary.`,
      );
    }
    if (this.#agents.get(key)?.owner.isRewound === false)
      throw misuse(`${key} is already open. Give the fork another key.`);

    const instructions = paragraphs(
      forkNotice(copy.key, splitQualified(live.key).name),
      spec.instructions,
      copy.instructions,
    );
    const forkSpec = { ...spec, key: copy.key, instructions, ask: live.ask };
    const agent = await this.open(child, forkSpec, live.key);
    const forked = this.#open.get(key);
    if (forked) await this.#deps.sessions.copy(live, queue, scope, forked.live);
    return agent;
  }
}
