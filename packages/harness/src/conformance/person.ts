import { assert, expect } from "vitest";
import type { Pane, PaneSession } from "../contract.ts";
import { type Bench, type Subject, startBench } from "./bench.ts";
import type { Script } from "./fixture.ts";
import type { TestHome } from "./test-home.ts";

export const PATIENTLY = { timeout: 60_000, interval: 50 };

/** A session in a pane, with what a test needs to act as the person attached to it. */
export interface AttachedPane {
  readonly bench: Bench;
  readonly session: PaneSession;
  readonly testHome: TestHome;
  readonly pane: Pane;
  /** Resolves when the words are on the screen. */
  type(words: string): Promise<void>;
  modelReads(words: string): Promise<void>;
}

export async function attachToPane(subject: Subject, script: Script): Promise<AttachedPane> {
  const bench = await startBench(subject, script);
  const session = (await bench.open()) as PaneSession;
  const testHome = subject.panesIn?.();
  const pane = testHome?.paneOf.get(session);
  assert(testHome && pane);
  return {
    bench,
    session,
    testHome,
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
