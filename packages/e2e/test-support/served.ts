import { type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { ScratchProject, StartOptions } from "./scratch-project.ts";

interface CallOptions {
  /** Makes it a POST. Anything but a string or bytes goes as JSON. */
  body?: unknown;
  /** On top of the token. `undefined` leaves a header out. */
  headers?: Record<string, string | undefined>;
}

export interface ServerEvent {
  event: string;
  id?: string;
  data: Record<string, unknown>;
}

/** Starts `awf serve` in a project, on a free port unless `flags` name one. */
export async function served(
  project: ScratchProject,
  flags = ["--port", "0"],
  options?: StartOptions,
) {
  const process = project.start(["serve", "--json", ...flags], options);
  await process.printed("}\n");
  const { url, token } = JSON.parse(process.stdout) as { url: string; token: string };

  // Not `fetch`, which will not send a Host of the test's choosing.
  const open = (path: string, { body, headers }: CallOptions = {}) => {
    const all = Object.entries({ authorization: `Bearer ${token}`, ...headers });
    const sent = request(url + path, {
      method: body === undefined ? "GET" : "POST",
      headers: Object.fromEntries(all.filter(([, value]) => value !== undefined)),
    });
    onTestFinished(() => void sent.destroy());
    sent.end(typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body));
    return new Promise<IncomingMessage>((resolve, reject) => {
      sent.on("response", resolve).on("error", reject);
    });
  };

  return {
    process,
    url,
    token,
    link: `${url}/#token=${token}`,
    /** The fields of the JSON that comes back, and its HTTP status as `http`. */
    async call(path: string, options?: CallOptions) {
      const response = await open(path, options);
      return { http: response.statusCode, ...JSON.parse(await text(response)) };
    },
    /** The list grows as events come. */
    async stream(query = "", options?: CallOptions) {
      const response = await open(`/api/stream${query}`, options);
      const events: ServerEvent[] = [];
      let unread = "";
      response.setEncoding("utf8").on("error", () => {});
      response.on("data", (chunk) => {
        const frames = (unread + chunk).split("\n\n");
        unread = frames.pop() ?? "";
        for (const frame of frames) {
          const [, event, id, data] = /^event: (.*)\n(?:id: (.*)\n)?data: (.*)$/.exec(frame) ?? [];
          if (event && data) events.push({ event, id, data: JSON.parse(data) });
        }
      });
      return events;
    },
  };
}
