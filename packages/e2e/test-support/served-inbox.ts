import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createClient } from "@awf/client";
import { defaultRunRoot } from "@awf/client/coordinator";
import { type AttemptCommand, RunRecord } from "@awf/core";
import { openStore } from "@awf/store-sqlite";
import { serve } from "@awf/web";
import { expect, onTestFinished } from "vitest";

/** The server in this process, on a record to which a test adds questions at no cost of a run. */
export async function servedInbox(inPlaceOf?: { url: string; token: string }) {
  const root = await mkdtemp(join(tmpdir(), "awf-inbox-"));
  const cwd = join(root, "shop");
  const store = await openStore(defaultRunRoot(cwd), { create: true });
  const client = createClient({ cwd });
  const port = inPlaceOf ? Number(new URL(inPlaceOf.url).port) : 0;
  const server = await serve({ cwd, port, token: inPlaceOf?.token });
  onTestFinished(async () => {
    await server.close();
    await client.close();
    await store.close();
    await rm(root, { recursive: true, force: true });
  });
  let runs = 0;

  /** A new run, whose agent is in a turn and has a route to the participant `lead`. */
  async function agent(key = "scout") {
    const run = `flow/r${++runs}`;
    const record = new RunRecord(store, run, Date.now);
    const submit = async (...commands: AttemptCommand[]) => {
      const decisions = commands.map((command) => record.submit({ ...command, attempt: 1 }));
      for (const { refusal } of await Promise.all(decisions)) expect(refusal).toBeUndefined();
    };
    await record.submit({ type: "start-attempt", launch: { file: "flow.ts", cwd, args: null } });
    await submit(
      { type: "open-agent", agent: key, runtime: { harness: "codex", resumes: true } },
      { type: "start-operation", agent: key, task: { step: "s", hash: "h", prompt: "Go." } },
      { type: "start-turn", agent: key, kind: "first", session: { id: "s1", cwd } },
      { type: "connect", participant: "lead", labels: {} },
      { type: "allow", from: key, to: "lead", both: true, purpose: "Ask before you delete." },
    );
    const message = { type: "send", agent: key, turn: `${key}:1`, peer: "lead" } as const;
    return {
      run,
      say: (text: string) => submit({ ...message, text }),
      ask: (text: string, options = ["Yes", "No"]) =>
        submit({ ...message, text, asks: { options } }),
      askLeave: (text: string) =>
        submit({ ...message, text, asks: { options: [], permission: text } }),
      /** As another holder. */
      answer: (text: string) => client.reply({ run, agent: key, text, author: "colleague" }),
    };
  }

  return {
    ...server,
    link: `${server.url}/#token=${server.token}`,
    agent,
    /** A new run with one open question. */
    async ask(text: string, options?: string[]) {
      const asker = await agent();
      await asker.ask(text, options);
      return asker;
    },
    /** What the record has from the page. */
    async answers() {
      return (await client.inbox()).flatMap((item) =>
        item.kind === "answered" && item.via === "web" ? { run: item.ref, text: item.answer } : [],
      );
    },
  };
}
