import { AsyncLocalStorage } from "node:async_hooks";
import { createHash } from "node:crypto";
import type { Clock, SourceLine } from "@awf/core";
import { userLineIn } from "@awf/engine/internal";
import { stackAbove } from "./stack.ts";

/** How `Date` and `Math.random` differ in each later attempt from the first. */
export interface Drift {
  readonly ms: number;
  /** Where the first few random numbers of each line fall. Absent, they are as in the first attempt. */
  readonly random?: "opposite" | "low" | "high";
}

export const NO_DRIFT: Drift = { ms: 0 };

export interface Read {
  readonly what: "Date.now()" | "new Date()" | "Math.random()";
  readonly at: SourceLine;
}

/** Code that reads the time this often on one line is waiting for it to pass. */
const POLLS = 50;
/**
 * Later draws are spread evenly, so that a loop which draws until it gets a new number still ends.
 */
const SKEWED_DRAWS = 4;

/** What `Date` and `Math.random` give the workflow's code in one attempt. */
export class SimulatedGlobals {
  readonly #clock: Clock;
  readonly #drift: Drift;
  readonly #attempt: number;
  readonly #onRead: (read: Read) => void;
  readonly #counts = new Map<string, number>();
  readonly #began = performance.now();

  constructor(clock: Clock, drift: Drift, attempt: number, onRead: (read: Read) => void) {
    this.#clock = clock;
    this.#drift = attempt === 1 ? NO_DRIFT : drift;
    this.#attempt = attempt;
    this.#onRead = onRead;
  }

  run<Value>(code: () => Value): Value {
    return current.run(this, code);
  }

  now(read: Read): number {
    const now = this.#clock.now();
    const waited = this.#count(read, now) > POLLS ? performance.now() - this.#began : 0;
    return now + this.#drift.ms * (this.#attempt - 1) + Math.floor(waited);
  }

  random(read: Read): number {
    const count = this.#count(read);
    const seed = `${read.at.line} ${count}`;
    const drawn = createHash("sha1").update(seed).digest().readUIntBE(0, 6) / 2 ** 48;
    const { random } = this.#drift;
    if (random === undefined) return drawn;
    if (random === "opposite" || count > SKEWED_DRAWS) return (drawn + 0.5) % 1;
    return random === "low" ? drawn / 1000 : 1 - (1 - drawn) / 1000;
  }

  #count(read: Read, time?: number): number {
    this.#onRead(read);
    const key = `${read.at.file} ${read.at.line} ${time}`;
    const count = (this.#counts.get(key) ?? 0) + 1;
    this.#counts.set(key, count);
    return count;
  }
}

const current = new AsyncLocalStorage<SimulatedGlobals | undefined>();

/** Runs what is not the workflow's own code, such as a script or a step, on the real globals. */
export function withRealGlobals<Value>(code: () => Value): Value {
  return current.run(undefined, code);
}

let drills = 0;
let restore = (): void => undefined;

/**
 * Replaces `Date` and `Math.random` until `code` settles. Outside `SimulatedGlobals`, they act as
 * usual.
 */
export async function withGlobalsReplaced<Value>(code: () => Promise<Value>): Promise<Value> {
  if (drills++ === 0) restore = replaceGlobals();
  try {
    return await code();
  } finally {
    if (--drills === 0) restore();
  }
}

function replaceGlobals(): () => void {
  const real = { Date, random: Math.random };
  const given = (what: Read["what"], entry: (...given: never[]) => unknown): number | undefined => {
    const globals = current.getStore();
    const at = globals && userLineIn(stackAbove(entry).stack);
    if (!at) return undefined;
    return globals[what === "Math.random()" ? "random" : "now"]({ what, at });
  };
  const now = (): number => given("Date.now()", now) ?? real.Date.now();
  const random = (): number => given("Math.random()", random) ?? real.random();
  const construct: Required<ProxyHandler<DateConstructor>>["construct"] = (target, args, as) => {
    const time = args.length === 0 ? given("new Date()", construct) : undefined;
    return Reflect.construct(target, time === undefined ? args : [time], as);
  };
  const apply = (): string =>
    new real.Date(given("new Date()", apply) ?? real.Date.now()).toString();
  const date = new Proxy(real.Date, {
    construct,
    apply,
    get: (target, name) => (name === "now" ? now : Reflect.get(target, name)),
  });

  globalThis.Date = date;
  Math.random = random;
  return () => {
    if (globalThis.Date === date) globalThis.Date = real.Date;
    if (Math.random === random) Math.random = real.random;
  };
}
