import { messageOf, type RunState } from "@awf/core";
import { pickOption } from "@awf/core/internal";
import { headline } from "../terminal/quoting.ts";
import { type Draft, EMPTY_DRAFT, edit, textOf } from "./draft.ts";
import { type Focus, followWork, moveFocus } from "./focus.ts";
import type { Key } from "./keys.ts";
import { type PendingQuestion, type Questions, toParticipants } from "./questions.ts";
import { HELP, readCommand } from "./slash-commands.ts";

/**
 * The prompt changes to another question only after the operator has stopped typing for this long.
 */
export const PAUSE_MS = 1000;

/** What the prompt reads, and where what is typed goes. */
export interface PromptDeps {
  state(): RunState;
  now(): number;
  /** `reply` and `tell` reject with the reason if the text was not accepted. */
  reply(question: PendingQuestion, text: string): Promise<unknown>;
  tell(agent: string, text: string): Promise<unknown>;
  print(lines: readonly string[]): void;
  detach(): void;
}

export interface PromptState {
  /** With no question, the line is a message to the agent in focus. */
  readonly question?: PendingQuestion;
  /** The question ended while its answer was being typed, so the line goes nowhere. */
  readonly stale: boolean;
  /** How many other questions wait. */
  readonly behind: number;
  readonly draft: Draft;
  readonly focus?: string;
  readonly afk: boolean;
  /** Why the last Enter sent nothing. The next key clears it. */
  readonly notice?: string;
}

/**
 * Decides who gets the typed line. A draft stays with the question or the agent that it was begun
 * for.
 */
export class Prompt {
  readonly #questions: Questions;
  readonly #deps: PromptDeps;
  /** By question id. The draft of a message to an agent is under `undefined`. */
  readonly #drafts = new Map<string | undefined, Draft>();
  #question: PendingQuestion | undefined;
  #focus: Focus = { chosen: false };
  #typedAt = Number.NEGATIVE_INFINITY;
  #notice: string | undefined;

  constructor(questions: Questions, deps: PromptDeps) {
    this.#questions = questions;
    this.#deps = deps;
  }

  /**
   * Updates the prompt from the record and the clock. Keys apply to the state that this last
   * returned, since that state is on screen.
   */
  refresh(): PromptState {
    const state = this.#deps.state();
    const waiting = this.#questions.waiting(state);
    const isCurrent = ({ id }: PendingQuestion) => id === this.#question?.id;
    const isStillOpen = () => waiting.some(isCurrent);
    const typing = textOf(this.#draft) !== "" && this.#deps.now() - this.#typedAt < PAUSE_MS;
    if (!typing && !isStillOpen()) {
      if (this.#question && !toParticipants(state).some(isCurrent)) this.#draft = EMPTY_DRAFT;
      this.#question = waiting[0];
    }
    // A request's text changes with each post.
    this.#question = waiting.find(isCurrent) ?? this.#question;
    if (!this.#drafts.has(undefined) || this.#focus.agent === undefined)
      this.#focus = followWork(this.#focus, state);
    return {
      question: this.#question,
      stale: this.#question !== undefined && !isStillOpen(),
      behind: waiting.length - Number(isStillOpen()),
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
      this.#focus = moveFocus(this.#focus, this.#deps.state(), key === "next" ? 1 : -1);
    } else {
      this.#draft = edit(this.#draft, key);
      this.#typedAt = this.#deps.now();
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
    if (command?.name === "help") this.#deps.print(HELP);
    else if (command?.name === "detach") this.#deps.detach();
    else if (command?.name === "afk") this.#questions.afk = command.on ?? !this.#questions.afk;
    else if (this.#question)
      this.#answer(this.#question, text, draft, command?.name === "confirm" ? assume : undefined);
    else if (text.trim() !== "") this.#tell(text, draft);
  }

  /** `confirmed` is sent as it is, even if it is the number of an option. */
  #answer(question: PendingQuestion, text: string, draft: Draft, confirmed?: string): void {
    const questions = this.#questions;
    const empty = text.trim() === "";
    const answer = confirmed ?? (empty ? "" : pickOption(text, question.options));
    if (!questions.waiting(this.#deps.state()).some(({ id }) => id === question.id)) {
      if (!empty) this.#deps.print(["! not sent: that question has ended"]);
    } else if (question.to !== undefined) {
      questions.setAside.add(question.id);
      if (empty) return;
      this.#deps.reply(question, answer).catch((error) => {
        questions.setAside.delete(question.id);
        this.#restoreDraft(question.id, draft, error);
      });
    } else if (empty && question.from !== "awf") {
      this.#notice = "type an answer, or /afk to let it carry on without one";
    } else {
      questions.answer(question, answer);
    }
  }

  #tell(text: string, draft: Draft): void {
    const { agent } = this.#focus;
    if (agent === undefined) this.#restoreDraft(undefined, draft, "no agent is open");
    else this.#deps.tell(agent, text).catch((error) => this.#restoreDraft(undefined, draft, error));
  }

  #restoreDraft(id: string | undefined, draft: Draft, error: unknown): void {
    if (!this.#drafts.has(id)) this.#drafts.set(id, draft);
    this.#deps.print(headline(`! not sent: ${messageOf(error)}`));
  }
}
