import type { Duration } from "@awf/core";
import { replyEventOf } from "@awf/core/internal";
import type { AnyEventSchemas, Signal, Source, TurnHandle } from "@awf/workflow";
import { type StartedTurn, startedTurnOf } from "../agents/started-turn.ts";
import { misuse } from "../schemas/misuse.ts";
import type { Branch } from "../scopes/branch.ts";
import { type SetTimer, timerOf } from "./timers.ts";

export type Branches = Readonly<Record<string, Source | TurnHandle<unknown> | Duration>>;

/** One checked entry of the object given to `race` or `select`. */
export type Arm =
  | { readonly key: string; readonly event: string; readonly participant: boolean }
  | { readonly key: string; readonly timer: SetTimer }
  | { readonly key: string; readonly turn: StartedTurn };

/** Given only for a `race`, which also accepts durations and turns. */
interface Racing {
  readonly branch: Branch;
  timerFor(key: string, when: Duration): SetTimer;
}

export function signalOf(events: AnyEventSchemas, name: string): Signal {
  if (Object.hasOwn(events, name)) return { signal: name };
  const declared = Object.keys(events).join(", ") || "none";
  throw misuse(
    `The workflow declares no event "${name}". Add it to \`events\`, which has: ${declared}.`,
  );
}

export function armsOf(events: AnyEventSchemas, branches: Branches, racing?: Racing): Arm[] {
  if (isSource(branches)) {
    const call = racing ? 'wf.race("name", ' : "wf.select(";
    throw misuse(`A wait takes its branches in an object, by name: ${call}{ first, second }).`);
  }
  const arms = Object.entries(branches ?? {}).map(([key, source]) =>
    armOf(events, key, source, racing),
  );
  if (arms.length === 0) throw misuse("A wait needs at least one branch.");
  return arms;
}

export function canFire(arm: Arm): boolean {
  return !("timer" in arm && arm.timer.over);
}

function armOf(events: AnyEventSchemas, key: string, source: unknown, racing?: Racing): Arm {
  if (key === "key") throw misuse('A branch cannot be named "key": the result uses that name.');
  if (typeof source === "string" && racing)
    return { key, timer: racing.timerFor(key, source as Duration) };
  const given: object = Object(source);
  const timer = timerOf(given);
  if (timer) return { key, timer };
  const turn = startedTurnOf(given);
  if (turn) return turnArm(key, turn, racing);

  const { signal, key: member } = given as { signal?: string; key?: string };
  if (signal !== undefined)
    return { key, event: signalOf(events, signal).signal, participant: false };
  if (member !== undefined && "run" in given) {
    const inRace = racing ? "" : " to wf.race";
    throw misuse(
      `The branch "${key}" is an agent. To wait for a turn of ${member}, give${inRace} the handle from \`agent.start({ prompt })\`.`,
    );
  }
  if (member !== undefined) return replyArm(events, key, member);
  if ("then" in given) {
    throw misuse(
      `The branch "${key}" is a promise, which a wait cannot record or cancel. In place of \`agent.run(…)\`, give wf.race \`agent.start(…)\`; in place of \`wf.sleep(…)\`, \`wf.timer(…)\`. Await any other promise first.`,
    );
  }
  if ("outcome" in given) {
    throw misuse(
      `The branch "${key}" is the outcome of a turn that has ended. Give wf.race the handle from \`agent.start(…)\`, with no \`await\` before it.`,
    );
  }
  throw misuse(
    `The branch "${key}" must be a wf.signal(), a wf.timer() or a participant${racing ? ", or a duration or an agent.start()" : ""}.`,
  );
}

function turnArm(key: string, turn: StartedTurn, racing: Racing | undefined): Arm {
  if (!racing) {
    throw misuse(
      `The branch "${key}" is a turn, which wf.select cannot wait for: its sources are the same in every pass. Start the turn inside the pass, and give it to wf.race there.`,
    );
  }
  if (!racing.branch.chain.includes(turn.branch)) {
    throw misuse(
      `The branch "${key}" is a turn that was started in another stage, item or pass, and ends with it. Call \`agent.start\` in the code that races the turn, or around that code.`,
    );
  }
  turn.noteRaced();
  return { key, turn };
}

function replyArm(events: AnyEventSchemas, key: string, participant: string): Arm {
  const event = replyEventOf(participant);
  if (Object.hasOwn(events, event)) return { key, event, participant: true };
  throw misuse(
    `The branch "${key}" is a participant, and the workflow declares no event "${event}". Add \`events: { "${event}": ParticipantReply }\` to it.`,
  );
}

/** Whether the code passed a single source, agent or promise, instead of an object of sources. */
function isSource(branches: unknown): boolean {
  const { then, post, run, cancel, signal } = Object(branches);
  const isSignal = typeof signal === "string" && !/^\d/.test(signal);
  return isSignal || [then, post, run, cancel].some((it) => typeof it === "function");
}
