import { stripVTControlCharacters } from "node:util";
import { inForeground } from "../terminal/foreground.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { type Key, KeyReader } from "./keys.ts";
import { type Frame, NO_FRAME, Screen, type Size } from "./screen.ts";

const [MARK_PASTES, UNMARK_PASTES] = ["\x1b[?2004h", "\x1b[?2004l"];

export interface TerminalListener {
  onKeys(keys: readonly Key[]): void;
  /** The frame is gone from the screen. */
  onErased(): void;
}

/** Holds the keyboard and the screen for the view, and restores them when the process exits. */
export class Terminal {
  readonly #listener: TerminalListener;
  readonly #screen = new Screen((text) => stderr.raw(text));
  readonly #keys = new KeyReader();
  #undo: (() => void)[] = [];
  /** What other code has written since its last line break. */
  #unfinished = "";

  constructor(listener: TerminalListener) {
    this.#listener = listener;
    // Every call fails once the terminal is closed. Ignore that: the SIGHUP that comes with it ends
    // the run.
    process.stdin.on("error", () => undefined);
  }

  get held(): boolean {
    return this.#undo.length > 0;
  }

  /** A terminal that reports no size is assumed to be 80 by 24. */
  get size(): Size {
    const { columns, rows } = process.stderr;
    return { columns: Math.max(columns || 80, 10), rows: Math.max(rows || 24, 3) };
  }

  /**
   * Takes over the terminal. Does nothing in a background job, which the system would stop for
   * trying.
   */
  take(): void {
    if (this.held || !inForeground()) return;
    const listen = (source: NodeJS.EventEmitter, event: string, handle: (data: Buffer) => void) => {
      source.on(event, handle);
      return () => void source.off(event, handle);
    };
    process.stdin.setRawMode(true).resume();
    stderr.raw(MARK_PASTES);
    this.#undo = [
      listen(process.stdin, "data", (chunk) => this.#read(chunk)),
      listen(process.stderr, "resize", () => this.#erase()),
      listen(process, "exit", () => this.release()),
      stdout.divert((text) => this.#relay(text)),
      stderr.divert((text) => this.#relay(text)),
    ];
  }

  release(): void {
    if (!this.held) return;
    this.flush();
    this.#screen.paint([], NO_FRAME);
    for (const undo of this.#undo.splice(0)) undo();
    stderr.raw(UNMARK_PASTES);
    process.stdin.setRawMode(false).pause();
  }

  /** Without a frame, the one on screen stays. */
  paint(history: readonly string[], frame?: Frame): void {
    const shown = (lines: readonly string[]) =>
      process.stderr.hasColors() ? lines : lines.map(stripVTControlCharacters);
    if (this.held)
      this.#screen.paint(shown(history), frame && { ...frame, lines: shown(frame.lines) });
    else if (history.length > 0) stderr.raw(`${shown(history).join("\n")}\n`);
  }

  /** Shows what other code has written with no line break after it. */
  flush(): void {
    if (this.#unfinished !== "") this.#relay("\n");
  }

  #relay(text: string): void {
    const lines = (this.#unfinished + text).split("\n");
    this.#unfinished = lines.pop() ?? "";
    this.#screen.paint(lines);
  }

  #read(chunk: Buffer): void {
    const keys = this.#keys.read(chunk);
    // In raw mode these keys send no signal of their own.
    if (keys.includes("interrupt")) process.kill(process.pid, "SIGINT");
    else if (keys.includes("suspend")) this.#suspend();
    else if (keys.includes("redraw")) this.#erase();
    else this.#listener.onKeys(keys);
  }

  #suspend(): void {
    this.release();
    process.once("SIGCONT", () => this.#listener.onErased());
    // Stop the whole process group, as the terminal would: the shell may be waiting for a parent
    // such as npx.
    process.kill(0, "SIGTSTP");
  }

  #erase(): void {
    this.#screen.erase(this.size.columns);
    this.#listener.onErased();
  }
}
