import type { Usage } from "@awf/core";
import { assert, expect } from "vitest";
import type { Session, TurnEnding, TurnEvent } from "../contract.ts";

export interface Turn {
  readonly events: readonly TurnEvent[];
  /** All of its `text` events, joined. */
  readonly text: string;
  readonly ending: TurnEnding;
  readonly usage: Usage;
  readonly compacted: boolean;
}

type OnEvent = (event: TurnEvent) => unknown;

export const NEVER_ABORTED: AbortSignal = new AbortController().signal;

/** Reads a stream to its end, and fails the test unless it ends with its only `ending`. */
export async function readTurn(stream: AsyncIterable<TurnEvent>, onEvent?: OnEvent): Promise<Turn> {
  const events: TurnEvent[] = [];
  for await (const event of stream) {
    events.push(event);
    assert(event.kind !== "permission", `The agent's own work was held: ${JSON.stringify(event)}`);
    await onEvent?.(event);
  }
  const last = events.pop();
  assert(last?.kind === "ending", "The stream's last event must be an ending.");
  const earlier = events.filter(({ kind }) => kind === "ending");
  expect(earlier, "endings before the last event").toEqual([]);
  const text = events.map((event) => (event.kind === "text" ? event.text : "")).join("");
  return {
    events,
    text,
    ending: last.ending,
    usage: last.usage,
    compacted: last.compacted === true,
  };
}

export function runTurn(session: Session, prompt: string, signal?: AbortSignal): Promise<Turn> {
  return readTurn(session.turn(prompt, signal ?? NEVER_ABORTED));
}

/** Runs a turn that has to complete. */
export async function complete(session: Session, prompt: string, onEvent?: OnEvent): Promise<Turn> {
  const turn = await readTurn(session.turn(prompt, NEVER_ABORTED), onEvent);
  expect(turn.ending).toEqual({ kind: "completed" });
  return turn;
}
