import { assert, onTestFinished } from "vitest";
import type {
  Environment,
  Harness,
  HarnessProcess,
  Pane,
  PaneSession,
  PaneSessionOptions,
  Session,
  SessionOptions,
} from "../contract.ts";
import type { Fixture, ModelRequest, Reply, Script } from "./fixture.ts";
import { makeTestHome, type TestHome } from "./test-home.ts";

export interface Subject {
  readonly harness: Harness;
  readonly fixture: Fixture;
  /** Set when sessions open in panes. Returns the home that the tests share. */
  readonly panesIn?: () => TestHome;
}

export interface OpenOptions extends Partial<Omit<SessionOptions, "spawn">> {
  /** Wraps each process that the adapter starts, to inject a fault. */
  readonly fault?: (child: HarnessProcess) => HarnessProcess;
}

/** One test's folders, model and processes. */
export interface Bench {
  readonly cwd: string;
  readonly channel: string;
  readonly env: Environment;
  readonly requests: readonly ModelRequest[];
  readonly started: readonly { readonly args: readonly string[]; readonly running: boolean }[];
  /** The latest request in full, as text to search. */
  lastRead(): string;
  newFolder(): string;
  /** `undefined` for a headless session. */
  paneOf(session: Session): Pane | undefined;
  options(changes?: OpenOptions): SessionOptions;
  /** In panes, and with no `changes`, this may reuse the session of an earlier test. */
  open(changes?: OpenOptions): Promise<Session>;
  /** Releases the session, and resumes it from what the record would hold. */
  reopen(session: Session, changes?: OpenOptions): Promise<Session>;
  /** Starts again from an empty home, as on another machine. */
  wipeHome(): Promise<void>;
}

export const say = (text: string): Reply => ({ kind: "say", text });
export const shell = (command: string): Reply => ({ kind: "shell", command });

export async function startBench(subject: Subject, script: Script): Promise<Bench> {
  const { harness, fixture, panesIn } = subject;
  const testHome = panesIn?.() ?? (await makeTestHome(fixture));
  const { cwd, channel, started, newFolder } = testHome;
  const requests: ModelRequest[] = [];
  const inPanes: PaneSession[] = [];
  testHome.script = (request) => {
    requests.push(request);
    return script(request);
  };
  onTestFinished(async ({ task }) => {
    if (!panesIn) return testHome.close();
    const kept = task.result?.state === "fail" ? undefined : testHome.warm;
    await Promise.all([testHome.warm, ...inPanes].map((each) => each !== kept && each?.release()));
  });

  function track<T extends { exited: Promise<unknown> }>(args: readonly string[], child: T): T {
    const entry = { args, running: true };
    started.push(entry);
    void child.exited.then(() => {
      entry.running = false;
    });
    return child;
  }

  function options({ fault = (child) => child, ...changes }: OpenOptions = {}): PaneSessionOptions {
    const where = { cwd: changes.cwd ?? cwd, env: { ...testHome.env, ...changes.env } };
    return {
      ...(fixture.model === undefined ? {} : { model: fixture.model }),
      channel,
      scratch: testHome.newOwnFolder(),
      permissions: { level: "workspace", write: [], network: false },
      skills: [],
      signal: new AbortController().signal,
      ...changes,
      ...where,
      spawn: (...command) =>
        fault(track(command[1], testHome.processes.spawner(where)(...command))),
      async startPane(...command) {
        testHome.lastPane = await testHome.panes.starter({ ...where, name: "agent" })(...command);
        return track(command[1], testHome.lastPane);
      },
      onSignOfLife: () => void testHome.signsOfLife++,
      onPrompt() {},
    };
  }

  async function open(changes?: OpenOptions): Promise<Session> {
    if (!panesIn) return harness.open(options(changes));
    if (!changes && testHome.warm?.alive) return testHome.warm;
    assert(harness.openInPane, "The harness has no openInPane.");
    const session = await harness.openInPane(options(changes));
    inPanes.push(session);
    testHome.paneOf.set(session, testHome.lastPane);
    const ordinary = Object.keys(changes ?? {}).every((name) => name === "resume");
    if (ordinary && !testHome.warm?.alive) testHome.warm = session;
    return session;
  }

  return {
    cwd,
    channel,
    env: testHome.env,
    requests,
    started,
    lastRead: () => JSON.stringify(requests.at(-1)?.body ?? ""),
    newFolder,
    paneOf: (session) => testHome.paneOf.get(session as PaneSession),
    options,
    open,
    async reopen(session, changes) {
      const resume = JSON.parse(JSON.stringify(session.ref));
      await session.release();
      return open({ ...changes, resume });
    },
    wipeHome: testHome.wipeHome,
  };
}
