import { messageOf, type RunState } from "@awf/core";
import { pickOption } from "@awf/core/internal";
import { headline } from "../terminal/message-lines.ts";
import { type Draft, EMPTY_DRAFT, edit, textOf } from "./draft.ts";
import { type Focus, followWork, moveFocus } from "./focus.ts";
import type { Key } from "./keys.ts";
import { type Asked, type Questions, toParticipants } from "./questions.ts";
import { HELP, readCommand } from "./slash-commands.ts";

/** How long the keys must rest before a line that is being typed gives way to another question. */
export const PAUSE_MS = 1000;

/** What the prompt reads, and where what is typed goes. */
export interface Desk {
  state(): RunState;
  now(): number;
  /** Each rejects with the reason why the text was not taken. */
  reply(question: Asked, text: string): Promise<unknown>;
  tell(agent: string, text: string): Promise<unknown>;
  print(lines: readonly string[]): void;
  detach(): void;
}

export interface PromptState {
  /** Without one, the line is a word for the agent in focus. */
  readonly question?: Asked;
  /** The question ended while its answer was being typed, so the line goes nowhere. */
  readonly stale: boolean;
  /** How many other questions wait. */
  readonly behind: number;
  readonly draft: Draft;
  readonly focus?: string;
  readonly afk: boolean;
  /** Why the last Enter sent nothing. It goes with the next key. */
  readonly notice?: string;
}

/** Decides whom the line is for. A draft stays with the question, or the agent, that it began for. */
export class Prompt {
  readonly #questions: Questions;
  readonly #desk: Desk;
  /** By question id, and under `undefined` the word for an agent. */
  readonly #drafts = new Map<string | undefined, Draft>();
  #question: Asked | undefined;
  #focus: Focus = { chosen: false };
  #typedAt = Number.NEGATIVE_INFINITY;
  #notice: string | undefined;

  constructor(questions: Questions, desk: Desk) {
    this.#questions = questions;
    this.#desk = desk;
  }

  /** Catches up with the record and the clock. Keys go to what this last gave, which is on screen. */
  refresh(): PromptState {
    const state = this.#desk.state();
    const waiting = this.#questions.waiting(state);
    const isIt = ({ id }: Asked) => id === this.#question?.id;
    const isUp = () => waiting.some(isIt);
    const typing = textOf(this.#draft) !== "" && this.#desk.now() - this.#typedAt < PAUSE_MS;
    if (!typing && !isUp()) {
      if (this.#question && !toParticipants(state).some(isIt)) this.#draft = EMPTY_DRAFT;
      this.#question = waiting[0];
    }
    // A request's text changes with each post.
    this.#question = waiting.find(isIt) ?? this.#question;
    if (!this.#drafts.has(undefined) || this.#focus.agent === undefined)
      this.#focus = followWork(this.#focus, state);
    return {
      question: this.#question,
      stale: this.#question !== undefined && !isUp(),
      behind: waiting.length - Number(isUp()),
      draft: this.#draft,
      focus: this.#focus.agent,
      afk: this.#questions.afk,
      notice: this.#notice,
    };
  }

  press(key: Key): void {
    const warned = this.#notice !== undefined;
    this.#notice = undefined;
    if (key === "enter") {
      this.#enter(warned);
    } else if (key === "next" || key === "previous") {
      this.#focus = moveFocus(this.#focus, this.#desk.state(), key === "next" ? 1 : -1);
    } else {
      this.#draft = edit(this.#draft, key);
      this.#typedAt = this.#desk.now();
    }
  }

  get #draft(): Draft {
    return this.#drafts.get(this.#question?.id) ?? EMPTY_DRAFT;
  }

  set #draft(draft: Draft) {
    if (textOf(draft) === "") this.#drafts.delete(this.#question?.id);
    else this.#drafts.set(this.#question?.id, draft);
  }

  #enter(warned: boolean): void {
    const text = textOf(this.#draft).replace(/\n+$/, "");
    const command = readCommand(text);
    if (command?.name === "unknown" && !warned) {
      this.#notice = "no such command · enter again sends it as text · /help";
      return;
    }
    const assume = this.#question?.assume;
    if (command?.name === "confirm" && assume === undefined) {
      this.#notice = "there is no assumption here to confirm";
      return;
    }
    const draft = this.#draft;
    this.#draft = EMPTY_DRAFT;
    if (command?.name === "help") this.#desk.print(HELP);
    else if (command?.name === "detach") this.#desk.detach();
    else if (command?.name === "afk") this.#questions.afk = command.on ?? !this.#questions.afk;
    else if (this.#question)
      this.#answer(this.#question, text, draft, command?.name === "confirm" ? assume : undefined);
    else if (text.trim() !== "") this.#tell(text, draft);
  }

  /** `confirmed` is sent as it is, even if it is the number of an option. */
  #answer(question: Asked, text: string, draft: Draft, confirmed?: string): void {
    const questions = this.#questions;
    const empty = text.trim() === "";
    const answer = confirmed ?? (empty ? "" : pickOption(text, question.options));
    if (!questions.waiting(this.#desk.state()).some(({ id }) => id === question.id)) {
      if (!empty) this.#desk.print(["! not sent: that question has ended"]);
    } else if (question.to !== undefined) {
      questions.setAside.add(question.id);
      if (empty) return;
      this.#desk.reply(question, answer).catch((error) => {
        questions.setAside.delete(question.id);
        this.#giveBack(question.id, draft, error);
      });
    } else if (empty && question.from !== "awf") {
      this.#notice = "type an answer, or /afk to let it carry on without one";
    } else {
      questions.answer(question, answer);
    }
  }

  #tell(text: string, draft: Draft): void {
    const { agent } = this.#focus;
    if (agent === undefined) this.#giveBack(undefined, draft, "no agent is open");
    else this.#desk.tell(agent, text).catch((error) => this.#giveBack(undefined, draft, error));
  }

  #giveBack(id: string | undefined, draft: Draft, error: unknown): void {
    if (!this.#drafts.has(id)) this.#drafts.set(id, draft);
    this.#desk.print(headline(`! not sent: ${messageOf(error)}`));
  }
}
