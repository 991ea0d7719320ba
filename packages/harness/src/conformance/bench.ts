import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type {
  Environment,
  Harness,
  HarnessProcess,
  Session,
  SessionOptions,
  Spawn,
} from "../contract.ts";
import { createProcessOwner } from "../processes/owner.ts";
import type { Fixture, ModelRequest, Reply, Script } from "./fixture.ts";

export interface Subject {
  readonly harness: Harness;
  readonly fixture: Fixture;
}

export interface OpenOptions extends Partial<Omit<SessionOptions, "spawn">> {
  /** Comes between the adapter and each process that it starts. */
  readonly fault?: (child: HarnessProcess) => HarnessProcess;
}

/** One test's folders, model and processes, all of which go when the test ends. */
export interface Bench {
  readonly cwd: string;
  readonly channel: string;
  readonly env: Environment;
  readonly requests: readonly ModelRequest[];
  readonly started: readonly { readonly args: readonly string[]; readonly running: boolean }[];
  /** The latest request in full, as text to search. */
  lastRead(): string;
  newFolder(): string;
  options(changes?: OpenOptions): SessionOptions;
  open(changes?: OpenOptions): Promise<Session>;
  /** Releases the session, and resumes it from what the record would hold. */
  reopen(session: Session, changes?: OpenOptions): Promise<Session>;
  /** Starts again from an empty home, as on another machine. */
  wipeHome(): Promise<void>;
}

export const say = (text: string): Reply => ({ kind: "say", text });
export const shell = (command: string): Reply => ({ kind: "shell", command });

export async function startBench({ harness, fixture }: Subject, script: Script): Promise<Bench> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "awf-conformance-")));
  const newFolder = () => mkdtempSync(join(root, "folder-"));
  const [home, cwd, channel] = [newFolder(), newFolder(), newFolder()] as const;
  const requests: ModelRequest[] = [];
  const started: { args: readonly string[]; running: boolean }[] = [];
  const owner = createProcessOwner({ token: randomUUID() });
  const recorded: Script = (request) => {
    requests.push(request);
    return script(request);
  };
  let setup = await fixture.setUp(recorded, home);
  onTestFinished(async () => {
    await owner.endAll();
    await setup.close().finally(() => rmSync(root, { recursive: true, force: true }));
  });

  function options({ fault = (child) => child, ...changes }: OpenOptions = {}): SessionOptions {
    const place = { cwd: changes.cwd ?? cwd, env: { ...setup.env, ...changes.env } };
    const spawn: Spawn = (command, args, spawnOptions) => {
      const child = owner.spawner(place)(command, args, spawnOptions);
      const entry = { args, running: true };
      started.push(entry);
      void child.exited.then(() => {
        entry.running = false;
      });
      return fault(child);
    };
    return {
      ...(fixture.model === undefined ? {} : { model: fixture.model }),
      channel,
      scratch: newFolder(),
      permissions: { level: "workspace", write: [], network: false },
      skills: [],
      signal: new AbortController().signal,
      ...changes,
      ...place,
      spawn,
    };
  }

  return {
    cwd,
    channel,
    env: setup.env,
    requests,
    started,
    lastRead: () => JSON.stringify(requests.at(-1)?.body ?? ""),
    newFolder,
    options,
    open: (changes) => harness.open(options(changes)),
    async reopen(session, changes) {
      const resume = JSON.parse(JSON.stringify(session.ref));
      await session.release();
      return harness.open(options({ ...changes, resume }));
    },
    async wipeHome() {
      await setup.close();
      rmSync(home, { recursive: true });
      mkdirSync(home);
      setup = await fixture.setUp(recorded, home);
    },
  };
}
