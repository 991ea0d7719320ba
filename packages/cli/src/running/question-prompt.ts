import { clearScreenDown, createInterface, type Interface, moveCursor } from "node:readline";
import { messageOf, type OpenQuestion, type RunRecord } from "@awf/core";
import { questionBody } from "../terminal/message-lines.ts";
import { stderr } from "../terminal/output.ts";
import { answerHint } from "../terminal/progress-lines.ts";

/** Asks the person at the terminal each question to a participant, oldest first. */
export class QuestionPrompt {
  readonly #record: RunRecord;
  readonly #place: readonly string[];
  readonly #keyboard: Interface;
  /** Questions that the person has left to other holders. */
  readonly #left = new Set<string>();
  #asking?: OpenQuestion;
  #typed: string[] = [];
  #submitting = false;
  #closed = false;

  constructor(record: RunRecord, place: readonly string[]) {
    this.#record = record;
    this.#place = place;
    // It reads between questions too, so that a stray line is not kept for the next one.
    this.#keyboard = createInterface({
      input: process.stdin,
      output: process.stderr,
      prompt: "",
      historySize: 0,
    })
      .on("line", (line) => this.#take(line))
      .on("SIGINT", () => process.kill(process.pid, "SIGINT"))
      .on("error", () => this.close())
      .on("close", () => {
        this.#closed = true;
        if (this.#asking) process.stderr.write("\n");
        this.show(this.#leave());
      });
  }

  /** Prints progress above the prompt, and brings the prompt up to date with the record. */
  show(lines: readonly string[]): void {
    if (!this.#closed) this.#erase();
    stderr.lines(lines);
    const { questions } = this.#record.state;
    if (this.#asking && !this.#submitting && !questions.has(this.#asking.id)) {
      const settled = [...this.#record.state.routes.values()]
        .flatMap(({ ended }) => ended)
        .find(({ id }) => id === this.#asking?.id);
      if (settled?.end.kind === "answered")
        stderr.lines([`! another holder answered ${settled.id} first`]);
      this.#turnTo(undefined);
    }
    for (const question of questions.values()) {
      if (this.#asking) break;
      if (question.participant === undefined || this.#left.has(question.id)) continue;
      this.#turnTo(question);
      stderr.lines([`● ${question.from} asks:`, ...questionBody(question.text, question.options)]);
      if (this.#closed) stderr.lines(this.#leave());
    }
    if (!this.#closed && !this.#submitting) this.#keyboard.prompt(true);
  }

  close(): void {
    if (this.#closed) return;
    this.#erase();
    this.#asking = undefined;
    for (const id of this.#record.state.questions.keys()) this.#left.add(id);
    this.#keyboard.close();
  }

  #take(line: string): void {
    const question = this.#asking;
    if (!question || this.#submitting) return;
    this.#typed.push(line);
    // The lines of a paste arrive together, and are one answer.
    setImmediate(() => {
      if (this.#asking !== question || this.#typed.length === 0 || this.#keyboard.line !== "")
        return;
      const text = this.#typed.splice(0).join("\n");
      if (text.trim() === "") this.show(this.#leave());
      else void this.#submit(question, text);
    });
  }

  async #submit({ id, from, to }: OpenQuestion, text: string): Promise<void> {
    this.#submitting = true;
    const problem = await this.#record
      .submit({ type: "holder-reply", agent: from, as: to, to: id, text, via: "terminal" })
      .then(({ refusal }) => refusal?.error, messageOf);
    this.#submitting = false;
    if (!this.#record.state.questions.has(id)) this.#turnTo(undefined);
    this.show(problem === undefined ? [] : [`! not sent: ${problem}`]);
  }

  #leave(): string[] {
    const question = this.#asking;
    if (!question) return [];
    this.#left.add(question.id);
    this.#turnTo(undefined);
    return [answerHint(question, { state: this.#record.state, place: this.#place })];
  }

  /** What was half typed never goes to another question. */
  #turnTo(question: OpenQuestion | undefined): void {
    this.#asking = question;
    this.#typed = [];
    Object.assign(this.#keyboard, { line: "", cursor: 0 });
    this.#keyboard.setPrompt(question ? `reply to ${question.from} › ` : "");
  }

  #erase(): void {
    const { rows } = this.#submitting ? { rows: 0 } : this.#keyboard.getCursorPos();
    process.stderr.write("\r");
    moveCursor(process.stderr, 0, -rows);
    clearScreenDown(process.stderr);
    // Or readline would climb the same rows again, over what is printed next.
    Object.assign(this.#keyboard, { prevRows: 0 });
  }
}
