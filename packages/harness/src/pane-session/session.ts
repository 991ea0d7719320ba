import { setTimeout as sleep } from "node:timers/promises";
import { addUsage, messageOf, NO_USAGE, type Usage } from "@awf/core";
import type {
  Exit,
  Failure,
  PaneSession,
  PaneSessionOptions,
  TurnEnding,
  TurnEvent,
  TurnOptions,
} from "../contract.ts";
import { HarnessError } from "../harness-error.ts";
import type { PaneCli, Sighting } from "./pane-cli.ts";
import { StallDetector } from "./stall-detector.ts";
import { INTERRUPTED, PaneTurn } from "./turn.ts";

const POLL_MS = 25;
/** Between turns only a person's own work can show up, so the CLI is polled less often. */
const POLLS_SKIPPED_BETWEEN_TURNS = 8;

/**
 * Implements `Harness.openInPane` for a CLI that has just been started. awf shares the pane with a
 * person: a prompt waits for the person's turn to end, and the cost of that turn is added to awf's
 * next one.
 */
export async function openPaneSession(
  cli: PaneCli,
  {
    signal,
    onSignOfLife,
    onPrompt,
  }: Pick<PaneSessionOptions, "signal" | "onSignOfLife" | "onPrompt">,
): Promise<PaneSession> {
  const { pane } = cli;
  const stall = new StallDetector(pane);
  let unreported = NO_USAGE;
  let running: PaneTurn | undefined;
  let compacted = false;
  let started = false;
  let gone: Failure | undefined;
  let released: Promise<void> | undefined;

  function look(): void {
    const lines: string[] = [];
    for (const sighting of lookSafely(cli)) {
      if (sighting.kind === "line") lines.push(sighting.text);
      else if (sighting.kind === "spent")
        unreported = addUsage(unreported, clampUsage(sighting.usage));
      else if (sighting.kind === "compacted") compacted = true;
      else if (running) running.see(sighting);
      else if (sighting.kind === "request") sighting.pass();
    }
    if (lines.length === 0) return;
    pane.record(lines);
    onSignOfLife();
  }

  let looks = 0;
  const looking = setInterval(() => {
    if (running || !started || ++looks % POLLS_SKIPPED_BETWEEN_TURNS === 0) look();
  }, POLL_MS);

  function finish(failure: Failure): void {
    if (gone) return;
    clearInterval(looking);
    look();
    gone = failure;
    running?.end({ kind: "failed", ...failure });
    cli.close();
  }
  const exited = pane.exited.then((exit) => exitFailure(cli, exit, started));
  void exited.then(finish);

  function release(): Promise<void> {
    running?.end(INTERRUPTED);
    finish({ reason: `${cli.name} has been released.`, retryable: false });
    released ??= pane.end().then(() => cli.afterRelease?.());
    return released;
  }

  async function* run(
    prompt: string,
    signal: AbortSignal,
    options: TurnOptions,
  ): AsyncGenerator<TurnEvent, TurnEnding> {
    if (signal.aborted) return INTERRUPTED;
    if (gone) return { kind: "failed", ...gone };
    look();
    running = new PaneTurn(cli, stall, onPrompt);
    try {
      const ending = yield* running.run(prompt, signal, options);
      // When its pane is closed, a CLI may first report an interrupt.
      const unasked = ending.kind === "interrupted" && !signal.aborted && !released;
      return unasked && !(await pane.isOpen()) ? { kind: "failed", ...(await exited) } : ending;
    } finally {
      running = undefined;
    }
  }

  async function* turn(
    prompt: string,
    signal: AbortSignal,
    options: TurnOptions = {},
  ): AsyncGenerator<TurnEvent> {
    const ending = yield* run(prompt, signal, options);
    if (!released) cli.afterTurn?.();
    const report = { usage: unreported, ...(compacted && { compacted }) };
    [unreported, compacted] = [NO_USAGE, false];
    yield { kind: "ending", ending, ...report };
  }

  while (!gone && !signal.aborted) {
    started = (await cli.state()) !== "starting";
    if (started || (await stall.hasLastedTooLong())) break;
    await sleep(2 * POLL_MS);
  }
  if (gone || signal.aborted) {
    const failure = gone ?? { reason: `The start of ${cli.name} was abandoned.`, retryable: true };
    await release();
    throw new HarnessError(failure);
  }
  started = true;

  const session: PaneSession = {
    get ref() {
      return cli.ref;
    },
    get alive() {
      return !gone;
    },
    turn,
    answer: async (id, answer) => running?.answer(id, answer) ?? false,
    release,
  };
  if (cli.steers) session.steer = async (text) => running?.steer(text) ?? false;
  return session;
}

/** The agent can write the files that the adapter reads, so bad content must not crash awf. */
function lookSafely(cli: PaneCli): readonly Sighting[] {
  try {
    return cli.look();
  } catch (error) {
    return [{ kind: "line", text: `awf could not read ${cli.name}'s files: ${messageOf(error)}` }];
  }
}

function clampUsage({ inputTokens, cachedInputTokens, outputTokens, costUsd }: Usage): Usage {
  const count = (tokens: number) => Math.min(Math.max(0, Math.round(tokens)), 2 ** 32);
  return {
    inputTokens: count(inputTokens),
    cachedInputTokens: count(cachedInputTokens),
    outputTokens: count(outputTokens),
    ...(costUsd !== undefined && costUsd > 0 && { costUsd: Math.min(costUsd, 2 ** 32) }),
  };
}

/** A person closes the pane or quits the CLI on purpose, so that failure is not retryable. */
function exitFailure(cli: PaneCli, exit: Exit, started: boolean): Failure {
  const closed = exit.signal === "SIGHUP" || (started && exit.code === 0);
  if (!closed) return cli.exitFailure(exit, started);
  return { reason: `${cli.name}'s pane was closed.`, retryable: false };
}
