import { messageOf } from "@awf/core";
import type { Harness, PaneSession, Session, SessionOptions, TurnEvent } from "./contract.ts";
import { HarnessError, isHarnessError } from "./harness-error.ts";

type Openers = Pick<Harness, "open" | "openInPane" | "fork">;
type Hide = (text: string) => string;

/** A shorter value, such as `true`, would match ordinary words. */
const SHORTEST_SECRET = 8;

/** Hides the values of these servers' `env` and `headers`, which an error may quote. */
export function withoutMcpSecrets(text: string, mcp: SessionOptions["mcp"] = {}): string {
  return Object.values(mcp)
    .flatMap((server) => Object.values(("url" in server ? server.headers : server.env) ?? {}))
    .flatMap((value) => [value, JSON.stringify(value).slice(1, -1), value.replace(/^\w+ /, "")])
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, "[secret]"), text);
}

/**
 * Wraps the ways to open a session, so that no warning, error or ending quotes an MCP secret. awf's
 * adapters wrap themselves, for a program that uses one alone. The engine wraps every adapter,
 * because a user's own may not.
 */
export function hidingMcpSecrets(openers: Openers): Openers {
  const openInPane = openers.openInPane?.bind(openers);
  const fork = openers.fork?.bind(openers);
  return {
    open: (options) => openHiding(options, (given) => openers.open(given), hiddenSession),
    ...(openInPane && { openInPane: (options) => openHiding(options, openInPane, hiddenPane) }),
    ...(fork && {
      fork: (from, options) => openHiding(options, (given) => fork(from, given), hiddenSession),
    }),
  };
}

async function openHiding<Options extends Pick<SessionOptions, "mcp" | "warn">, Opened>(
  options: Options,
  open: (options: Options) => Promise<Opened>,
  wrap: (session: Opened, hide: Hide) => Opened,
): Promise<Opened> {
  const { mcp = {}, warn } = options;
  if (Object.keys(mcp).length === 0) return open(options);
  const hide: Hide = (text) => withoutMcpSecrets(text, mcp);
  try {
    const session = await open({ ...options, warn: warn && ((text: string) => warn(hide(text))) });
    return wrap(session, hide);
  } catch (error) {
    // A new error, because the old one's stack and cause may quote a secret too.
    if (isHarnessError(error))
      throw new HarnessError({ ...error.failure, reason: hide(error.failure.reason) });
    const reason = hide(messageOf(error));
    throw reason === messageOf(error) ? error : new HarnessError({ reason, retryable: false });
  }
}

function hiddenSession(session: Session, hide: Hide): Session {
  const compact = session.compact?.bind(session);
  return {
    get ref() {
      return session.ref;
    },
    turn: (...given) => hiddenEvents(session.turn(...given), hide),
    compact: compact && ((...given) => hiddenEvents(compact(...given), hide)),
    answer: session.answer?.bind(session),
    steer: session.steer?.bind(session),
    release: () => session.release(),
  };
}

function hiddenPane(session: PaneSession, hide: Hide): PaneSession {
  return {
    ...hiddenSession(session, hide),
    get ref() {
      return session.ref;
    },
    get alive() {
      return session.alive;
    },
  };
}

async function* hiddenEvents(
  events: AsyncIterable<TurnEvent>,
  hide: Hide,
): AsyncIterable<TurnEvent> {
  for await (const event of events) {
    if (event.kind !== "ending" || !("reason" in event.ending)) yield event;
    else yield { ...event, ending: { ...event.ending, reason: hide(event.ending.reason) } };
  }
}
