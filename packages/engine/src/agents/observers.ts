import { messageOf } from "@awf/core";
import {
  type Agent,
  type AgentEvent,
  type Hook,
  Moment,
  type Verdict,
  type Watcher,
} from "@awf/workflow";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { ActivityListener } from "../questions/operator.ts";
import { misuse } from "../schemas/misuse.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import { unlessAborted } from "../scopes/signals.ts";

interface ObserversDeps {
  readonly writer: AttemptWriter;
  readonly activity: Activity;
  readonly runScope: Scope;
  readonly onActivity?: ActivityListener;
  /** The agent's working directory. */
  readonly cwd: string;
}

interface Added {
  /** The scope that added the watcher or hook. A rewind of that scope disables it. */
  readonly scope: Scope;
}

/** One agent's watchers and hooks. Whatever they throw is logged, and the run goes on. */
export class Observers {
  readonly #deps: ObserversDeps;
  readonly #agent: () => Agent;
  readonly #watchers = new Set<Added & { readonly watcher: Watcher }>();
  readonly #hooks = new Set<Added & { readonly moment: Moment; readonly hook: Hook }>();

  constructor(deps: ObserversDeps, agent: () => Agent) {
    this.#deps = deps;
    this.#agent = agent;
  }

  watch(watcher: Watcher): () => void {
    if (typeof watcher !== "function") throw misuse("agent.watch takes a function.");
    const entry = { watcher, scope: this.#deps.runScope.innermost() };
    this.#watchers.add(entry);
    return () => void this.#watchers.delete(entry);
  }

  on(moment: Moment, hook: Hook): () => void {
    if (!Object.values(Moment).includes(moment) || typeof hook !== "function") {
      const moments = Object.keys(Moment)
        .map((name) => `Moment.${name}`)
        .join(", ");
      throw misuse(`agent.hooks.on takes one of ${moments}, and a function.`);
    }
    const entry = { moment, hook, scope: this.#deps.runScope.innermost() };
    this.#hooks.add(entry);
    return () => void this.#hooks.delete(entry);
  }

  emit(session: string | undefined, event: AgentEvent): void {
    const agent = this.#agent();
    if (event.kind === "text" || event.kind === "reasoning" || event.kind === "tool") {
      this.#deps.onActivity?.(agent.id, { kind: event.kind, text: event.text });
    }
    for (const { watcher } of current(this.#watchers)) {
      void this.#guard("A watcher", () =>
        watcher(agent, session === undefined ? null : { id: session }, event),
      );
    }
  }

  /** Calls the notification hooks. Their verdicts are ignored, so nothing waits for them. */
  notify(said: string): void {
    for (const hook of this.#hooksAt(Moment.NOTIFICATION)) {
      void this.#guard("A hook", () => hook({ agent: this.#agent(), said }));
    }
  }

  /** Calls the hooks in order, until one refuses. Joins the text that they add. */
  async verdict(moment: Moment, said: string, signal: AbortSignal): Promise<Verdict> {
    const added: string[] = [];
    for (const hook of this.#hooksAt(moment)) {
      const called = this.#guard("A hook", () => hook({ agent: this.#agent(), said }));
      const verdict = (await this.#deps.activity.during("effect", () =>
        unlessAborted(signal, called),
      )) as Verdict | undefined;
      if (verdict?.refused) return { refused: true, because: verdict.because };
      if (verdict?.adds) added.push(verdict.adds);
    }
    return { adds: added.join("\n\n") || undefined };
  }

  #hooksAt(at: Moment): Hook[] {
    return current(this.#hooks)
      .filter(({ moment }) => moment === at)
      .map(({ hook }) => hook);
  }

  async #guard(who: string, call: () => unknown): Promise<unknown> {
    try {
      return await this.#deps.runScope.aside(call, this.#deps.cwd);
    } catch (error) {
      const message = `${who} of ${this.#agent().id} threw: ${messageOf(error)}`;
      if (!this.#deps.runScope.end) this.#deps.writer.submitInBackground({ type: "log", message });
      return undefined;
    }
  }
}

function current<Entry extends Added>(entries: ReadonlySet<Entry>): Entry[] {
  return [...entries].filter(({ scope }) => !scope.isRewound);
}
