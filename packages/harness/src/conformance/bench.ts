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
import { makePlace, type Place } from "./place.ts";

export interface Subject {
  readonly harness: Harness;
  readonly fixture: Fixture;
  /** When sessions are to open in panes: the place that the tests share. */
  readonly panesIn?: () => Place;
}

export interface OpenOptions extends Partial<Omit<SessionOptions, "spawn">> {
  /** Comes between the adapter and each process that it starts. */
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
  /** In panes, and with no `changes`, it may be a session that earlier tests have used. */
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
  const place = panesIn?.() ?? (await makePlace(fixture));
  const { cwd, channel, started, newFolder } = place;
  const requests: ModelRequest[] = [];
  const inPanes: PaneSession[] = [];
  place.script = (request) => {
    requests.push(request);
    return script(request);
  };
  onTestFinished(async ({ task }) => {
    if (!panesIn) return place.close();
    const kept = task.result?.state === "fail" ? undefined : place.warm;
    await Promise.all([place.warm, ...inPanes].map((each) => each !== kept && each?.release()));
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
    const where = { cwd: changes.cwd ?? cwd, env: { ...place.env, ...changes.env } };
    return {
      ...(fixture.model === undefined ? {} : { model: fixture.model }),
      channel,
      scratch: place.newOwnFolder(),
      permissions: { level: "workspace", write: [], network: false },
      skills: [],
      signal: new AbortController().signal,
      ...changes,
      ...where,
      spawn: (...command) => fault(track(command[1], place.processes.spawner(where)(...command))),
      async startPane(...command) {
        place.lastPane = await place.panes.starter({ ...where, name: "agent" })(...command);
        return track(command[1], place.lastPane);
      },
      onSignOfLife: () => void place.signsOfLife++,
      onPrompt() {},
    };
  }

  async function open(changes?: OpenOptions): Promise<Session> {
    if (!panesIn) return harness.open(options(changes));
    if (!changes && place.warm?.alive) return place.warm;
    assert(harness.openInPane, "The harness has no openInPane.");
    const session = await harness.openInPane(options(changes));
    inPanes.push(session);
    place.paneOf.set(session, place.lastPane);
    const ordinary = Object.keys(changes ?? {}).every((name) => name === "resume");
    if (ordinary && !place.warm?.alive) place.warm = session;
    return session;
  }

  return {
    cwd,
    channel,
    env: place.env,
    requests,
    started,
    lastRead: () => JSON.stringify(requests.at(-1)?.body ?? ""),
    newFolder,
    paneOf: (session) => place.paneOf.get(session as PaneSession),
    options,
    open,
    async reopen(session, changes) {
      const resume = JSON.parse(JSON.stringify(session.ref));
      await session.release();
      return open({ ...changes, resume });
    },
    wipeHome: place.wipeHome,
  };
}
