import { randomBytes } from "node:crypto";
import { createRequire } from "node:module";
import { inject, onTestFinished } from "vitest";
import { type Command, RunRecord, type Store } from "../../core/src/index.ts";
import { type PostgresOptions, postgres } from "../../store-postgres/src/index.ts";

const pg = createRequire(new URL("../../store-postgres/", import.meta.url))("pg");

export function newSchema(): string {
  return `test_${randomBytes(6).toString("hex")}`;
}

/** With connections of its own, as another process would have. */
export async function openStore(options: Partial<PostgresOptions>): Promise<Store> {
  const store = await postgres({ url: inject("postgres"), ...options }).open({ create: true });
  onTestFinished(() => store.close());
  return store;
}

export async function sql(text: string) {
  const client = new pg.Client(inject("postgres"));
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

/** Starts a run. Each call of the result is one append, which gives one inbox item. */
export async function poster(store: Store, ref: string) {
  const run = new RunRecord(store, ref, Date.now);
  const submit = async (command: Command) => {
    const { refusal } = await run.submit(command);
    if (refusal) throw new Error(refusal.error);
  };
  await submit({ type: "start-attempt", launch: { file: "/w.ts", cwd: "/", args: null } });
  await submit({ type: "connect", attempt: 1, participant: "p", labels: {} });
  return (text: string) => submit({ type: "post", attempt: 1, step: text, participant: "p", text });
}

export async function postsOf(store: Store, ref: string): Promise<string[]> {
  return (await store.read(ref, 0)).flatMap((entry) => (entry.type === "post" ? entry.text : []));
}
