import {
  asNumber,
  asObject,
  HarnessError,
  NO_USAGE,
  type Session,
  type SessionOptions,
  type TurnEnding,
  type Usage,
} from "@awf/harness";
import type { AcpAgent } from "./agent.ts";
import { connect } from "./connection.ts";
import { explain } from "./failures.ts";
import { handshake } from "./handshake.ts";
import { Turn } from "./turn.ts";

const CANCEL_GRACE_MS = 2000;

/** One process with one session in it. Ending the process rejects whatever was asked of it. */
export async function openSession(agent: AcpAgent, options: SessionOptions): Promise<Session> {
  let id: string | undefined;
  let current: Turn | undefined;
  let paidUsd = asNumber(asObject(options.resume?.memo)?.paidUsd) ?? 0;

  const child = options.spawn(agent.command, agent.args ?? []);
  const connection = connect(child, (sessionId) => (sessionId === id ? current : undefined));
  const release = () => child.end();
  const failureOf = (error: unknown) =>
    explain(agent, error, () => release().then(() => child.exited));

  const stopWatching = onAbort(options.signal, release);
  try {
    id = await handshake(agent.name, connection.agent, options);
  } catch (error) {
    const failure = options.signal.aborted
      ? { reason: `Opening ${agent.name} was abandoned.`, retryable: false }
      : await failureOf(error);
    await release();
    throw new HarnessError(failure, { cause: error });
  } finally {
    stopWatching();
  }
  const sessionId = id;

  async function run(turn: Turn, prompt: string, signal: AbortSignal): Promise<TurnEnding> {
    if (signal.aborted) return { kind: "interrupted" };
    let deadline: NodeJS.Timeout | undefined;
    const stopWatching = onAbort(signal, () => {
      connection.agent.notify("session/cancel", { sessionId }).catch(release);
      turn.cancel();
      deadline = setTimeout(release, CANCEL_GRACE_MS);
    });
    try {
      return await turn.run(connection.agent, sessionId, prompt);
    } catch (error) {
      if (signal.aborted) return { kind: "interrupted" };
      return { kind: "failed", ...(await failureOf(error)) };
    } finally {
      stopWatching();
      clearTimeout(deadline);
    }
  }

  /** Cost is a running total. One that has not risen means a model with no price, not a free one. */
  function bill({ tokens: counted, sessionCostUsd = paidUsd }: Turn): Usage {
    const tokens = agent.countsTokens === false ? NO_USAGE : counted;
    const costUsd = sessionCostUsd - paidUsd;
    paidUsd = sessionCostUsd;
    return costUsd > 0 ? { ...tokens, costUsd } : tokens;
  }

  return {
    get ref() {
      return { id: sessionId, cwd: options.resume?.cwd ?? options.cwd, memo: { paidUsd } };
    },
    turn(prompt, signal) {
      const turn = new Turn(options);
      current = turn;
      void run(turn, prompt, signal).then((ending) => turn.end(ending, bill(turn)));
      return turn.events;
    },
    answer: async (request, answer) => current?.answer(request, answer) ?? false,
    release,
  };
}

function onAbort(signal: AbortSignal, listener: () => void): () => void {
  if (signal.aborted) listener();
  signal.addEventListener("abort", listener);
  return () => signal.removeEventListener("abort", listener);
}
