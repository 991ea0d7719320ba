export interface ServerEvent {
  readonly event?: string;
  readonly id?: string;
  readonly data?: string;
}

/** Past two of the server's heartbeats. */
const SILENCE_MS = 40_000;

/** Reads the stream as our server writes it. `EventSource` cannot send the token. */
export async function* serverEvents(response: Response): AsyncIterable<ServerEvent> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  while (reader) {
    const silence = setTimeout(() => reader.cancel().catch(() => {}), SILENCE_MS);
    const { done, value } = await reader.read().finally(() => clearTimeout(silence));
    if (done) return;
    const frames = (unread + value).split("\n\n");
    unread = frames.pop() ?? "";
    for (const frame of frames) {
      yield Object.fromEntries(frame.split("\n").map((line) => line.split(/: (.*)/s, 2)));
    }
  }
}
