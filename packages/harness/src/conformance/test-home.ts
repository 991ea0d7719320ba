import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Environment, Pane, PaneSession } from "../contract.ts";
import { createPaneOwner, type PaneOwner } from "../panes/owner.ts";
import { createProcessOwner, type ProcessOwner } from "../processes/owner.ts";
import type { Fixture, Script } from "./fixture.ts";

/**
 * A scratch home, with its scripted model and its processes. Each headless test has its own. Tests
 * in panes share one, because a terminal interface is slow to start.
 */
export interface TestHome {
  readonly cwd: string;
  readonly channel: string;
  readonly socket: string;
  readonly env: Environment;
  readonly processes: ProcessOwner;
  readonly panes: PaneOwner;
  readonly started: { readonly args: readonly string[]; running: boolean }[];
  script: Script;
  /** The session that the next test may reuse. */
  warm: PaneSession | undefined;
  lastPane: Pane | undefined;
  readonly paneOf: WeakMap<PaneSession, Pane | undefined>;
  signsOfLife: number;
  settings(): Record<"before" | "now", readonly (string | undefined)[]>;
  newFolder(): string;
  /** A folder for awf's own files, outside the folders that the CLI trusts. */
  newOwnFolder(): string;
  wipeHome(): Promise<void>;
  close(): Promise<void>;
}

export async function makeTestHome(fixture: Fixture): Promise<TestHome> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "awf-conformance-")));
  const trusted = mkdtempSync(join(root, "work-"));
  const newFolder = () => mkdtempSync(join(trusted, "folder-"));
  const newOwnFolder = () => mkdtempSync(join(root, "awf-"));
  const home = newFolder();
  const [token, socket] = [randomUUID(), join(root, "tmux")];
  const setUp = () => fixture.setUp((request) => testHome.script(request), home);
  let setup = await setUp();
  const readSettings = () =>
    (fixture.pane?.settings ?? []).map((name) => {
      const file = join(home, name);
      return existsSync(file) ? readFileSync(file, "utf8") : undefined;
    });
  const before = readSettings();

  const testHome: TestHome = {
    settings: () => ({ before, now: readSettings() }),
    cwd: newFolder(),
    channel: newOwnFolder(),
    socket,
    get env() {
      return setup.env;
    },
    processes: createProcessOwner({ token }),
    panes: createPaneOwner({ token, socket, env: { PATH: process.env.PATH } }),
    started: [],
    script: () => ({ kind: "say", text: "ok" }),
    warm: undefined,
    lastPane: undefined,
    paneOf: new WeakMap(),
    signsOfLife: 0,
    newFolder,
    newOwnFolder,
    async wipeHome() {
      await setup.close();
      rmSync(home, { recursive: true });
      mkdirSync(home);
      setup = await setUp();
    },
    async close() {
      await Promise.all([testHome.processes.endAll(), testHome.panes.endAll()]);
      await setup.close().finally(() => rmSync(root, { recursive: true, force: true }));
    },
  };
  return testHome;
}
