import { createParser, type EventSourceMessage } from "eventsource-parser";

/** Longer than two of the server's heartbeats. */
const SILENCE_MS = 40_000;

/**
 * Ends when the stream closes or falls silent. `EventSource` is no use, as it cannot send the
 * token.
 */
export async function* serverEvents(response: Response): AsyncIterable<EventSourceMessage> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  const events: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (event) => events.push(event) });
  while (reader) {
    const silence = setTimeout(() => reader.cancel().catch(() => {}), SILENCE_MS);
    const { done, value } = await reader.read().finally(() => clearTimeout(silence));
    if (done) return;
    parser.feed(value);
    yield* events.splice(0);
  }
}
