import { type Entry, inboxItemOf, initialState, type RunState } from "@awf/core";
import type { ActivityListener, Operator } from "@awf/engine";
import type { HostedAttempt, ProgressView } from "@awf/runner/internal";
import { sayCancelling } from "../running/progress-view.ts";
import { AssumptionDiffSize } from "./assumption-diff-size.ts";
import { type FrameData, liveFrame, summaryLines } from "./frame.tsx";
import { Prompt } from "./prompt.ts";
import { questionLines } from "./prompt-text.ts";
import { type PendingQuestion, Questions } from "./questions.ts";
import { Scrollback } from "./scrollback.ts";
import { Terminal } from "./terminal.ts";
import { ViewModel } from "./view-model.ts";

/** Changes within this time are drawn as one frame. Keys are drawn at once. */
const FRAME_MS = 50;
const TICK_MS = 1000;

/** The interactive view of `awf run`. It connects the record, the prompt and the terminal. */
export class LiveView implements ProgressView {
  readonly #model = new ViewModel();
  readonly #diffSize = new AssumptionDiffSize(() => this.#drawSoon());
  readonly #scrollback: Scrollback;
  readonly #questions: Questions;
  readonly #prompt: Prompt;
  readonly #terminal: Terminal;
  /** Questions whose answer is on its way to the record. */
  readonly #replying = new Set<string>();
  #state: RunState = initialState("");
  #attempt: HostedAttempt | undefined;
  #onScreen: string | undefined;
  #printedWhole: string | undefined;
  #frameTimer: NodeJS.Timeout | undefined;
  #ticker: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(place: readonly string[], afk: boolean, detach: () => void) {
    this.#scrollback = new Scrollback(place);
    this.#questions = new Questions(afk);
    this.#prompt = new Prompt(this.#questions, {
      detach,
      state: () => this.#state,
      now: () => performance.now(),
      reply: (question, text) => this.#reply(question, text),
      tell: async (agent, text) => this.#attempt?.tell(agent, text),
      print: (lines) => {
        this.#scrollback.print(lines);
        this.#drawSoon();
      },
    });
    this.#terminal = new Terminal({
      onKeys: (keys) => {
        for (const key of keys) this.#prompt.press(key);
        this.#draw();
      },
      onErased: () => this.#draw(),
    });
  }

  readonly operator: Operator = {
    ask: (question, signal) => {
      this.#drawSoon();
      return this.#questions.ask(question, signal).finally(() => this.#drawSoon());
    },
  };

  readonly onActivity: ActivityListener = (agent, { text }) => {
    this.#model.setLatest(agent, text);
    this.#drawSoon();
  };

  readonly onCancelling: () => void = sayCancelling;

  recall(entries: readonly Entry[]): void {
    for (const entry of entries) this.#model.recall(entry);
  }

  readonly show = (entries: readonly Entry[], state: RunState): void => {
    this.#state = state;
    for (const entry of entries) {
      this.#model.add(entry);
      this.#scrollback.add(entry);
      const item = inboxItemOf(state.ref, entry);
      if (item?.kind === "answered" && item.via !== "terminal" && item.id === this.#onScreen)
        this.#scrollback.print([`! another holder answered ${item.id} first`]);
    }
    if (this.#closed) this.#terminal.paint(this.#history([]));
    else this.#drawSoon();
  };

  attach(attempt: HostedAttempt): void {
    this.#attempt = attempt;
    this.#ticker = setInterval(() => {
      this.#terminal.flush();
      this.#draw();
    }, TICK_MS);
    this.#draw();
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#ticker);
    clearTimeout(this.#frameTimer);
    this.#terminal.release();
    const summary = summaryLines(this.#frameData([]), this.#terminal.size);
    this.#terminal.paint([...this.#history([]), ...summary]);
  }

  /** Closes while the attempt goes on, with nobody at the prompt. */
  leave(): void {
    this.#questions.afk = true;
    this.close();
  }

  async #reply({ id, from, to, isRequest }: PendingQuestion, text: string): Promise<void> {
    const agent = (isRequest && to) || from;
    this.#replying.add(id);
    const decision = await this.#attempt?.record
      .submit({ type: "holder-reply", agent, as: to, to: id, text, via: "terminal" })
      .finally(() => this.#replying.delete(id));
    if (decision?.refusal) throw new Error(decision.refusal.error);
  }

  #drawSoon(): void {
    this.#frameTimer ??= setTimeout(() => this.#draw(), FRAME_MS);
  }

  #draw(): void {
    clearTimeout(this.#frameTimer);
    this.#frameTimer = undefined;
    if (this.#closed || !this.#attempt) return;
    // No signal tells a running job that it is back in the foreground.
    this.#terminal.take();
    if (!this.#terminal.held) {
      this.#terminal.paint(this.#history([]));
      return;
    }
    const waiting = this.#questions.waiting(this.#state);
    const prompt = this.#prompt.refresh();
    const resting = this.#diffSize.of(this.#state, prompt.question?.id);
    const frameData = { ...this.#frameData(waiting), resting };
    const { clipped, ...frame } = liveFrame(frameData, prompt, this.#terminal.size);
    this.#onScreen = prompt.question?.id;
    if (clipped && prompt.question && this.#printedWhole !== this.#onScreen) {
      this.#printedWhole = this.#onScreen;
      this.#scrollback.print(questionLines(prompt.question, this.#state, resting));
    }
    this.#terminal.paint(this.#history(waiting), frame);
  }

  #history(waiting: readonly PendingQuestion[]): string[] {
    const atPrompt = new Set([...waiting.map(({ id }) => id), ...this.#replying]);
    if (this.#closed) atPrompt.clear();
    return this.#scrollback.take(this.#state, atPrompt, this.#terminal.size.columns);
  }

  #frameData(waiting: readonly PendingQuestion[]): FrameData {
    const now = Date.now();
    const blocking = waiting.filter(({ assumed }) => !assumed);
    const asking = new Set([...blocking, ...this.#state.asked.values()].map(({ from }) => from));
    const agents = this.#model.rows(this.#state, asking, now);
    const items = this.#model.items(this.#state);
    const { timeline, commands } = this.#model;
    return { state: this.#state, timeline, items, agents, commands: commands.running, now };
  }
}
