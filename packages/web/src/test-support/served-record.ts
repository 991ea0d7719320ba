import { notifiedProject } from "@awf/runner/test-support/notified";
import { onTestFinished } from "vitest";
import { type ServeOptions, serve } from "../index.ts";

interface CallOptions {
  /** Makes it a POST. */
  body?: unknown;
  /** Default: the main one. */
  token?: string;
  method?: string;
}

/** An empty record with ways to fill it, and a server for it in this process. Needs the page's build. */
export async function servedRecord(options: ServeOptions = {}) {
  const project = await notifiedProject();
  const serving = await serve({ cwd: project.dir, port: 0, ...options });
  onTestFinished(serving.close);
  const request = (path: string, { body, token = serving.token, method }: CallOptions = {}) =>
    fetch(serving.url + path, {
      method: method ?? (body === undefined ? "GET" : "POST"),
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
  return {
    ...project,
    ...serving,
    request,
    /** The fields of the JSON that comes back, and its HTTP status as `http`. */
    async call(path: string, options?: CallOptions) {
      const response = await request(path, options);
      return { http: response.status, ...JSON.parse(await response.text()) };
    },
  };
}
