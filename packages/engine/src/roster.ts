import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "@awf/core";
import type { Agent, AgentSpec, Participant, ParticipantSpec } from "@awf/workflow";
import { createAgent, type Seated } from "./agents/agent.ts";
import { serveCall } from "./agents/calls.ts";
import { Observers } from "./agents/observers.ts";
import { tellAgent } from "./agents/own-questions.ts";
import { retryPolicyOf } from "./agents/retry.ts";
import type { Seat } from "./agents/seat.ts";
import { copySession } from "./agents/session-changes.ts";
import { checkSpec, keepAliveOf, permissionsOf, skillsOf } from "./agents/spec.ts";
import { checkTools } from "./agents/tools.ts";
import { TurnQueue } from "./agents/turn-queue.ts";
import type { AttemptParts } from "./attempt-parts.ts";
import type { Grants } from "./grants.ts";
import { type AgentHost, CALLER } from "./hosting/host.ts";
import { checkOptions, misuse } from "./misuse.ts";
import { forkNotice, skillList } from "./prompts/instructions.ts";
import { paragraphs } from "./prompts/quoting.ts";
import { checkAsk } from "./questions/ask-user.ts";
import { predatesRetry } from "./replay/replay.ts";
import { toJson } from "./schemas/to-json.ts";
import type { Scope } from "./scopes/scope.ts";
import type { Worktrees } from "./worktrees.ts";

/** The agents and participants that the code has brought into this attempt, and their routes. */
export class Roster {
  readonly #parts: AttemptParts;
  readonly #host: AgentHost;
  readonly #cwd: string;
  readonly #grants: Grants;
  readonly #worktrees: Worktrees;
  readonly #agents = new Map<string, { spec: AgentSpec; agent: Promise<Agent>; batch: number }>();
  readonly #connected = new Set<string>();
  readonly #seated = new Map<string, Seated>();

  constructor(
    parts: AttemptParts,
    host: AgentHost,
    cwd: string,
    worktrees: Worktrees,
    grants: Grants,
  ) {
    this.#grants = grants;
    this.#worktrees = worktrees;
    this.#parts = parts;
    this.#host = host;
    this.#cwd = cwd;
  }

  async open(given: AgentSpec): Promise<Agent> {
    checkSpec(given);
    const { key } = given;
    const spec = { ...given, cwd: resolve(this.#cwd, given.cwd ?? ".") };
    const earlier = this.#agents.get(key);
    const batch = this.#parts.ledger.state.batches;
    // A wake between two passes of a loop would forget that it was closed, so every new pass does.
    const closedBefore =
      earlier && earlier.batch < batch && this.#seated.get(key)?.seat.closed.aborted;
    if (closedBefore) this.#seated.delete(key);
    else if (earlier) {
      if (isDeepStrictEqual(earlier.spec, spec)) return earlier.agent;
      throw misuse(`${key} is already open with a different spec. Give this agent another key.`);
    }
    const agent = this.#seat(spec);
    this.#agents.set(key, { spec, agent, batch });
    // A key that could not be opened is free again, so the code can fall back on another runtime.
    agent.catch(() => this.#agents.delete(key));
    return agent;
  }

  async caller(spec: Pick<AgentSpec, "key">): Promise<Agent | null> {
    checkOptions("wf.agents.caller", spec, ["key"]);
    if (!this.#parts.ledger.state.start?.launch.caller) return null;
    const other = [...this.#agents].find(([, { spec }]) => spec.runtime === CALLER)?.[0];
    if (other !== undefined && other !== spec.key)
      throw misuse(`The calling session is already open as ${other}. Use that key.`);
    return this.open({ key: spec.key, runtime: CALLER, retry: false });
  }

  async connect(spec: ParticipantSpec): Promise<Participant> {
    checkOptions("wf.participants.connect", spec, ["key", "labels"]);
    const { ledger, replay, scope } = this.#parts;
    const { key } = spec;
    const labels = toJson(spec.labels ?? {}, `The labels of ${key}`, "allowed");
    if (typeof labels !== "object" || labels === null || Array.isArray(labels)) {
      throw misuse(`The labels of ${key} must be an object.`);
    }
    if (this.#connected.has(key)) {
      throw misuse(`The key "${key}" belongs to a participant of this run. Choose another.`);
    }
    this.#connected.add(key);
    await ledger.write({ type: "connect", participant: key, labels: labels as JsonObject });

    const participant: Participant = {
      key,
      post(text) {
        const inner = scope.innermost();
        return inner.call(async () => {
          if (typeof text !== "string" || text.trim() === "")
            throw misuse(`${key}.post takes text that is not blank.`);
          const step = inner.branch.nextStep("post", key);
          const posted = replay.recall(inner.branch, step);
          if (!posted || (posted.value !== text && predatesRetry(posted, inner.branch)))
            await ledger.write({ type: "post", step, participant: key, text });
        });
      },
      release: (reason = "released by the workflow") =>
        scope.cleanUp(async () => {
          await ledger.write({ type: "release", participant: key, reason: String(reason) });
        }),
    };
    this.#grants.admit(participant);
    return participant;
  }

  /** Whether the code has this agent open, and has not closed it. */
  isOpen(key: string): boolean {
    return this.#seated.get(key)?.seat.closed.aborted === false;
  }

  releaseAll(): Promise<unknown> {
    return Promise.all([...this.#seated.values()].map(({ seat }) => seat.driver.release()));
  }

  async tell(key: string, text: string): Promise<"steered" | "queued"> {
    const seated = this.#seated.get(key);
    if (!seated) throw misuse(`There is no open agent "${key}".`);
    return tellAgent(seated.seat, text);
  }

  /** Resolves once the attempt's scope has ended and no agent is in an operation. */
  async stopped(): Promise<void> {
    await Promise.all([...this.#seated.values()].map(({ queue }) => queue.stopped));
  }

  async #seat(spec: AgentSpec & { readonly cwd: string }): Promise<Agent> {
    const { ledger, activity } = this.#parts;
    const { key, runtime, cwd, env = {} } = spec;
    const tools = checkTools(key, spec.tools);
    const ask = checkAsk(this.#parts, spec.ask);
    const retry = retryPolicyOf(spec.retry);
    const keepAlive = keepAliveOf(spec);
    const skills = skillsOf(spec, this.#cwd);
    const driver = await activity.during("work", () =>
      this.#host.open({
        key,
        runtime,
        cwd,
        env,
        skills,
        sandbox: spec.sandbox,
        gitFolders: this.#worktrees.writableFrom(cwd),
        warmMs: keepAlive?.windowMs,
        permissions: permissionsOf(spec, this.#cwd, this.#worktrees.writableFrom(cwd)),
        serve: (request) => serveCall(seat, request),
        warn: (message) => ledger.note({ type: "log", message: `${key}: ${message}` }),
      }),
    );
    await ledger.write({ type: "open-agent", agent: key, runtime: driver.runtime });

    const closer = new AbortController();
    setMaxListeners(0, closer.signal);
    const observers = new Observers(this.#parts, () => agent);
    const instructions = paragraphs(
      spec.instructions,
      !driver.traits.loadsSkills && skillList(skills),
    );
    const seat: Seat = {
      ...this.#parts,
      key,
      instructions,
      tools,
      retry,
      keepAlive,
      grantDeferred: () => this.#grants.grantDeferred(key),
      ask,
      observers,
      driver,
      closed: closer.signal,
    };
    const seated = { seat, closer, queue: new TurnQueue(seat) };
    const agent: Agent = createAgent(seated, (scope, copy) =>
      this.#fork(seated, spec, scope, copy),
    );
    this.#seated.set(key, seated);
    this.#grants.admit(agent);
    return agent;
  }

  async #fork(
    { seat, queue }: Seated,
    spec: AgentSpec,
    scope: Scope,
    copy: Pick<AgentSpec, "key" | "instructions">,
  ): Promise<Agent> {
    checkOptions(`${seat.key}.fork`, copy, ["key", "instructions"]);
    const { key } = copy;
    if (!seat.driver.fork) {
      throw misuse(
        `${seat.driver.runtime.harness} cannot fork a session. Open another agent, with a summary.`,
      );
    }
    if (this.#agents.has(key)) throw misuse(`${key} is already open. Give the fork another key.`);

    const instructions = paragraphs(
      forkNotice(key, seat.key),
      spec.instructions,
      copy.instructions,
    );
    const agent = await this.open({ ...spec, key, instructions, ask: seat.ask });
    const forked = this.#seated.get(key);
    if (forked) await copySession(seat, queue, scope, forked.seat);
    return agent;
  }
}
