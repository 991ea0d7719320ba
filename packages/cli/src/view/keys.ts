import { EventEmitter } from "node:events";
import { emitKeypressEvents, type Key as Keypress } from "node:readline";

const BINDINGS = {
  return: "enter",
  enter: "enter",
  tab: "next",
  down: "next",
  "shift-tab": "previous",
  up: "previous",
  left: "left",
  "ctrl-b": "left",
  right: "right",
  "ctrl-f": "right",
  "ctrl-left": "word-left",
  "meta-left": "word-left",
  "meta-b": "word-left",
  "ctrl-right": "word-right",
  "meta-right": "word-right",
  "meta-f": "word-right",
  home: "home",
  "ctrl-a": "home",
  end: "end",
  "ctrl-e": "end",
  backspace: "backspace",
  delete: "delete",
  "ctrl-d": "delete",
  "ctrl-w": "delete-word",
  "meta-backspace": "delete-word",
  "ctrl-u": "delete-to-start",
  "ctrl-k": "delete-to-end",
  "meta-return": "new-line",
  "ctrl-c": "interrupt",
  "ctrl-z": "suspend",
  "ctrl-l": "redraw",
} as const;

/** What a key is for, or some text to insert. */
export type Key = (typeof BINDINGS)[keyof typeof BINDINGS] | { readonly text: string };

/** Reads keys from what a terminal sends. A key or a paste may be split over chunks. */
export class KeyReader {
  readonly #source = new EventEmitter();
  #keys: Key[] = [];
  #pasting = false;
  #afterReturn = false;

  constructor() {
    emitKeypressEvents(this.#source as NodeJS.ReadStream);
    this.#source.on("keypress", (_text, keypress: Keypress) => this.#take(keypress));
  }

  read(chunk: string | Buffer): Key[] {
    this.#source.emit("data", chunk);
    const keys = this.#keys.splice(0);
    // Some terminals do not mark a paste. An Enter with more text in the same chunk was pasted, not
    // typed.
    const lastText = keys.findLastIndex((key) => typeof key === "object");
    return keys.map((key, index) => (key === "enter" && index < lastText ? "new-line" : key));
  }

  #take({ name = "", sequence = "", ctrl, meta, shift }: Keypress): void {
    const secondHalf = this.#afterReturn && sequence === "\n";
    this.#afterReturn = sequence === "\r";
    if (secondHalf) return;
    const modifier = ctrl ? "ctrl-" : meta ? "meta-" : shift ? "shift-" : "";
    const bound: Partial<Record<string, Key>> = BINDINGS;
    const key = bound[modifier + name];

    if (name === "paste-start" || name === "paste-end") this.#pasting = name === "paste-start";
    else if (this.#pasting && key !== "interrupt") this.#insert(sequence.replace("\r", "\n"));
    else if (key) this.#keys.push(key);
    else if (!/\p{Cc}/u.test(sequence)) this.#insert(sequence);
  }

  #insert(text: string): void {
    const last = this.#keys.at(-1);
    if (typeof last === "object") this.#keys[this.#keys.length - 1] = { text: last.text + text };
    else this.#keys.push({ text });
  }
}
