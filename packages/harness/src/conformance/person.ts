import { assert, expect } from "vitest";
import type { Pane, PaneSession } from "../contract.ts";
import { type Bench, type Subject, startBench } from "./bench.ts";
import type { Script } from "./fixture.ts";
import type { Place } from "./place.ts";

export const PATIENTLY = { timeout: 60_000, interval: 50 };

/** A session in a pane, as a person who has attached to it has it. */
export interface Attended {
  readonly bench: Bench;
  readonly session: PaneSession;
  readonly place: Place;
  readonly pane: Pane;
  /** Resolves when the words are on the screen. */
  type(words: string): Promise<void>;
  modelReads(words: string): Promise<void>;
}

export async function attend(subject: Subject, script: Script): Promise<Attended> {
  const bench = await startBench(subject, script);
  const session = (await bench.open()) as PaneSession;
  const place = subject.panesIn?.();
  const pane = place?.paneOf.get(session);
  assert(place && pane);
  return {
    bench,
    session,
    place,
    pane,
    async type(words) {
      await pane.paste(words);
      await expect.poll(pane.screen, PATIENTLY).toContain(words);
    },
    async modelReads(words) {
      await expect.poll(() => bench.lastRead().includes(words), PATIENTLY).toBe(true);
    },
  };
}
