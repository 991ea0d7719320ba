import { commandText, replierOf } from "@awf/core/internal";
import type { Delay, HolderResult, ParticipantEvent } from "../participant-scripts.ts";
import {
  type AgentScript,
  type Answer,
  checkAnswer,
  isNoAnswer,
  type MessageScript,
  type ScriptsByKey,
} from "../scripts/answers.ts";
import { holdsScripts, ScriptBook } from "../scripts/script-book.ts";
import type { Turn } from "../scripts/turn.ts";
import type { TestOptions } from "../test-options.ts";
import type { UserScript } from "../user-script.ts";
import type { Scripted } from "../workspace/script-option.ts";
import { type StepCall, stepKeyIn } from "../workspace/scripted-steps.ts";
import { ListIndexes } from "./list-indexes.ts";
import type { PassRecord } from "./pass-record.ts";
import { ScriptRecordings } from "./script-recordings.ts";

type Options = TestOptions<unknown>;

interface RepeatableScriptsDeps {
  readonly record: PassRecord;
  /** The first pass's scripts. Absent in the first pass itself. */
  readonly first?: RepeatableScripts;
  /** One of the first pass's `answers`, which this pass does not give. */
  readonly withheld?: string;
  /** The id of the step whose work is being done. */
  currentStep(): string | undefined;
}

/** The shortest time that a person takes to reply, so that the run has a wait to park at. */
const A_MOMENT = "1ms";

/**
 * Wraps the user's scripts, so that each call gets the same result in every pass. That holds even
 * if a crash repeats the call, items run in another order, or a script counts its calls.
 */
export class RepeatableScripts {
  readonly options: Options;
  /** The names of the answers that people gave. */
  readonly answers: Set<string> = new Set();
  readonly #deps: RepeatableScriptsDeps;
  readonly #indexes: ListIndexes;
  readonly #recordings: ScriptRecordings;
  readonly #play: ScriptRecordings["record"];
  readonly #books = new Map<string, Pick<ScriptBook<unknown>, "has" | "leftOver">>();
  /** By agent: its latest call of a tool, named by the script that made it. */
  readonly #toolCalls = new Map<string, string>();
  /** In this attempt: the questions to the user, and the tries at making a worktree. */
  #questions: string[] = [];
  #worktrees: string[] = [];

  constructor(given: Options, deps: RepeatableScriptsDeps) {
    const { first, record, currentStep } = deps;
    this.#deps = deps;
    this.#indexes = new ListIndexes(first ? first.#indexes : undefined);
    this.#recordings = first ? first.#recordings : new ScriptRecordings();
    this.#play = this.#recordings[first ? "repeat" : "record"].bind(this.#recordings);
    this.options = {
      ...given,
      agents: this.#agents(given.agents),
      messages: this.#messages(given.messages),
      participants: this.#participants(given),
      user: given.user && this.#user(given.user),
      events: this.#events(given.events),
      steps: this.#work("steps", given.steps, (call: StepCall) => [
        stepKeyIn(new ScriptBook("steps", given.steps), call) ?? call.name,
        call.id,
      ]),
      exec: this.#work("exec", given.exec, ({ command }) => [
        commandText(command),
        `${currentStep()}`,
      ]),
      check: this.#work("check", given.check, (call) => [
        call.agent,
        record.checkId(call.agent, call.try),
      ]),
      land: this.#work("land", given.land, ({ key, fixes }) => [key, `${currentStep()} ${fixes}`]),
      worktree: this.#work("worktree", given.worktree, ({ key }) => [
        key,
        nth(this.#worktrees, key),
      ]),
    };
  }

  has(option: string, key: string): boolean {
    return this.#books.get(option)?.has(key) === true;
  }

  /**
   * An id that is the same in every pass. A step in a tool has the turn's id in its own, and a
   * crash changes that.
   */
  stableId(id: string): string {
    return id.replace(/^tool:(.*?):\d+\//, (own, turn: string) => {
      const agent = this.#deps.record.agentsOfTurns.get(turn);
      return this.#toolCalls.get(agent ?? "") ?? own;
    });
  }

  startAttempt(): void {
    this.#questions = [...this.#deps.record.settledQuestions];
    this.#worktrees = [];
  }

  /** A sentence for each list that was not used up. */
  leftOver(): string[] {
    return [...this.#books].flatMap(([option, book]) =>
      book.leftOver(this.#indexes.taken(option), (key, n) => `${key}, entry ${n}`),
    );
  }

  /**
   * Replaces the script under each of the user's keys with one that looks up the entry for its
   * call.
   */
  #standIn<Script, StandIn>(
    option: string,
    scripts: ScriptsByKey<Script> | undefined,
    make: (entryFor: (key: string, call: string) => Script) => StandIn,
  ): Record<string, StandIn> | undefined {
    // What is not a set of scripts is refused further on, as it is in a test.
    if (!scripts || !holdsScripts(scripts)) return scripts as undefined;
    const book = new ScriptBook(option, scripts);
    this.#books.set(option, book);
    const standIn = make((key, call) => book.entry(key, this.#indexes.indexOf(option, key, call)));
    return Object.fromEntries(Object.keys(scripts).map((pattern) => [pattern, standIn]));
  }

  #work<Call, Result>(
    option: string,
    scripts: ScriptsByKey<Scripted<Call, Result>> | undefined,
    identify: (call: Call) => [key: string, id: string],
  ): Record<string, (call: Call) => Promise<Result>> | undefined {
    return this.#standIn(option, scripts, (entryFor) => async (call: Call) => {
      const [key, own] = identify(call);
      const id = this.stableId(own);
      const entry = entryFor(key, id);
      if (typeof entry !== "function") return entry;
      const script = entry as (call: Call) => Result;
      const judged = option === "check" ? call : undefined;
      return (await this.#play(JSON.stringify([option, key, id, judged]), {}, () =>
        script(call),
      )) as Result;
    });
  }

  #agents(scripts: Options["agents"]): Options["agents"] {
    return this.#standIn<AgentScript, Answer>("agents", scripts, (entryFor) => ({
      typed: false,
      produce: async (given) => {
        const { step, failures, nudged } = this.#deps.record.workOf(given.agent);
        const turn = { ...given, nudge: given.nudge || nudged };
        const entry = entryFor(turn.agent, `${step} ${failures}`);
        if (isNoAnswer(entry)) return entry;
        checkAnswer(entry);
        const key = JSON.stringify([step, failures, turn.prompt, turn.nudge, turn.failedCheck]);
        const value = await this.#play(key, this.#commandsOf(turn, key), (commands) =>
          entry.produce({ ...turn, ...commands }),
        );
        return entry.typed && typeof value === "string" ? JSON.stringify(value) : value;
      },
    }));
  }

  #messages(scripts: Options["messages"]): Options["messages"] {
    return this.#standIn<MessageScript, MessageScript>(
      "messages",
      scripts,
      (entryFor) => (message, turn) => {
        const { record } = this.#deps;
        const call = `${record.messageName(message.id)} ${record.workOf(turn.agent).failures}`;
        const entry = entryFor(turn.agent, call);
        if (isNoAnswer(entry)) return entry;
        const key = `${call} ${message.reminder}`;
        return this.#play(key, this.#commandsOf(turn, key), (commands) => {
          const reply = commands.reply.bind(undefined, message.from);
          return entry({ ...message, reply, send: commands.send }, { ...turn, ...commands });
        });
      },
    );
  }

  /** `script` names this call of the agent's script. */
  #commandsOf(turn: Turn, script: string): Pick<Turn, "ask" | "tool" | "send" | "reply"> {
    const { agent, ask, send, reply } = turn;
    const called: string[] = [];
    const tool: Turn["tool"] = (name, ...input) => {
      this.#toolCalls.set(agent, `${script} ${nth(called, name)}/`);
      return turn.tool(name, ...input);
    };
    return { ask, tool, send, reply };
  }

  #participants({ participants = {}, events = [] }: Options): Options["participants"] {
    // An event with no time comes at the run's next wait, so it would overtake a delayed reply.
    const isHurried = Array.isArray(events) && events.some((it) => !it.after && !it.during);
    const steady = Object.entries(participants).map(([key, script]) => [
      key,
      (event: ParticipantEvent) => {
        const words = event.kind === "route" ? [event.agent] : [event.text];
        const from = event.kind === "message" ? event.from : "";
        const name = this.#deps.record.numbered(key, event.kind, from, ...words);
        const unlessWithheld = (
          answer: (delay: Delay) => Promise<HolderResult>,
          delay: Delay = {},
        ): Promise<HolderResult> =>
          this.#withholds(name)
            ? Promise.resolve({ kind: "sent" })
            : answer({ ...delay, after: delay.after ?? (isHurried ? undefined : A_MOMENT) });
        const commands = {
          ...("reply" in event && {
            reply: (text: string, delay?: Delay) =>
              unlessWithheld((later) => event.reply(text, later), delay),
          }),
          ...("confirm" in event && {
            confirm: (delay?: Delay) => unlessWithheld(event.confirm, delay),
          }),
          ...("send" in event && { send: event.send }),
        };
        return this.#play(name, commands, (given) =>
          script({ ...event, ...given } as ParticipantEvent),
        );
      },
    ]);
    return Object.fromEntries(steady);
  }

  #user(script: UserScript): UserScript {
    const book = new ScriptBook("user", { user: script });
    this.#books.set("user", book);
    return async (question) => {
      const name = `user ${nth(this.#questions, question.text)}`;
      const entry = book.entry("user", this.#indexes.indexOf("user", "user", name));
      const typed =
        typeof entry === "function" ? await this.#play(name, {}, () => entry(question)) : entry;
      return typeof typed === "string" && !this.#withholds(name) ? typed : null;
    };
  }

  /** A participant who leaves one request unanswered says nothing after it either. */
  #events(events: Options["events"]): Options["events"] {
    if (!Array.isArray(events)) return events;
    const silent = new Set<string>();
    return events.filter((event, index) => {
      if (replierOf(`${event?.name}`) && this.#withholds(`event ${index}`)) silent.add(event.name);
      return !silent.has(event?.name);
    });
  }

  #withholds(answer: string): boolean {
    this.answers.add(answer);
    return answer === this.#deps.withheld;
  }
}

/** Adds `item` to `seen`, and names it by how often it is there. */
function nth(seen: string[], item: string): string {
  seen.push(item);
  return `${item} ${seen.filter((other) => other === item).length}`;
}
