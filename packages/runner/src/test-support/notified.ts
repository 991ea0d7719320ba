import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { openRecord } from "@awf/client/coordinator";
import {
  type Asking,
  type AttemptCommand,
  type Command,
  type Ending,
  type Launch,
  NO_USAGE,
  RunRecord,
} from "@awf/core";
import { expect, onTestFinished, vi } from "vitest";
import { checkTargets } from "../notifications/check-targets.ts";
import { Deliveries } from "../notifications/deliveries.ts";
import { type Files, scratchFolder } from "./scratch-folder.ts";

/** A server on loopback that keeps each request. */
export async function webhook(respond = (response: ServerResponse): unknown => response.end()) {
  const requests: { url?: string; headers: IncomingHttpHeaders; body: string }[] = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await text(request) });
    respond(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/s3cret`;
  return { url, requests, bodies: () => requests.map(({ body }) => JSON.parse(body)) };
}

/** An empty record, with ways to fill it and to deliver from it. */
export async function notifiedProject(files: Files = {}) {
  const { dir, home } = await scratchFolder(files);
  vi.stubEnv("AWF_HOME", home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const runRoot = join(dir, ".awf", "runs");
  const store = await openRecord(runRoot, { create: true });
  onTestFinished(() => store.close());
  const warnings: string[] = [];
  const place = { runRoot, project: dir, warn: (message: string) => void warnings.push(message) };
  const start = (notify: unknown, origin?: string) => {
    const targets = checkTargets(notify, join(dir, "awf.config.ts"));
    return Deliveries.start({ ...place, targets: targets.map((it) => ({ ...it, origin })) });
  };

  async function run(ref: string, launch: Partial<Launch> = {}) {
    const record = new RunRecord(store, ref, () => Date.now());
    const submit = async (command: Command) =>
      expect((await record.submit(command)).refusal).toBeUndefined();
    const own = (command: AttemptCommand) => submit({ ...command, attempt: 1 });
    await submit({
      type: "start-attempt",
      launch: { file: "w.ts", cwd: dir, args: null, ...launch },
    });
    const agent = "scout";
    async function say(text: string, asks?: Asking) {
      if (!record.state.agents.has(agent)) {
        await own({ type: "open-agent", agent, runtime: { harness: "h", resumes: true } });
        await own({
          type: "start-operation",
          agent,
          task: { step: "s", hash: "h", prompt: "Go." },
        });
        await own({ type: "start-turn", agent, kind: "first", session: { id: "s", cwd: dir } });
        await own({ type: "connect", participant: "lead", labels: {} });
        const route = {
          from: agent,
          to: "lead",
          both: true,
          purpose: "Ask.",
          ...(asks?.assume && { assumeAfterMs: 0 }),
        };
        await own({ type: "allow", step: "allow#1", replaces: false, ...route });
      }
      await own({ type: "send", agent, turn: "scout:1", peer: "lead", text, asks });
    }
    return {
      own,
      say,
      ask: (text: string, options: string[] = []) => say(text, { options }),
      /** The agent ends its turn, and is told to go on with that question's assumption. */
      async goOn(question: string) {
        await own({ type: "end-turn", agent, ending: "completed", heard: true, usage: NO_USAGE });
        await own({ type: "assume", agent, question, step: "s", branch: "", worktree: "w" });
      },
      answer: () => submit({ type: "holder-reply", agent, text: "Yes.", via: "test" }),
      tell: (text: string) => submit({ type: "holder-send", agent, text, via: "test" }),
      end: (ending: Ending) => own({ type: "end-attempt", ending }),
    };
  }

  return {
    ...{ dir, home, store, place, warnings, start, run },
    deliver: async (notify: unknown, origin?: string) => (await start(notify, origin)).close(),
    complete: async (ref: string) => (await run(ref)).end({ outcome: "completed" }),
  };
}
