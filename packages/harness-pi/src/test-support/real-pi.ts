import { mkdir, mkdtemp, realpath, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  createPaneOwner,
  createProcessOwner,
  type SessionOptions,
  type TurnEvent,
} from "@awf/harness";
import {
  type PiHomeOptions,
  preparePiHome,
  type Script,
  startScriptedModel,
  WHY_PI_CANNOT_RUN,
} from "@awf/scripted-model";
import { assert, beforeEach, onTestFinished } from "vitest";
import { pi } from "../index.ts";

const PINNED = fileURLToPath(new URL("../../../../node_modules/.bin", import.meta.url));
const PATH = [PINNED, dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter);

export const PLACEMENTS = ["headless", "in a pane"] as const;
type Placement = (typeof PLACEMENTS)[number];

export function skipWherePiCannotRun(): void {
  if (WHY_PI_CANNOT_RUN) console.warn(`Skipping the tests of the real pi: ${WHY_PI_CANNOT_RUN}.`);
  beforeEach(({ skip }) => skip(WHY_PI_CANNOT_RUN !== undefined, WHY_PI_CANNOT_RUN));
}

export async function setUpPi(script: Script, home: string, options?: PiHomeOptions) {
  const model = await startScriptedModel(script);
  // pi's terminal interface notes in the settings which release's news it has shown.
  const settings = { lastChangelogVersion: "999.0.0", ...options?.settings };
  const env = { ...(await preparePiHome(home, model, { retries: 0, ...options, settings })), PATH };
  return { env, requests: model.requests, close: model.close };
}

/** The pinned pi in a scratch home, with `script` as its model. */
export async function realPi(script: Script, homeOptions?: PiHomeOptions) {
  const root = await realpath(await mkdtemp(join(tmpdir(), "awf-pi-")));
  const cwd = join(root, "project");
  const home = join(root, "home");
  await mkdir(cwd);
  const { env, requests, close } = await setUpPi(script, home, homeOptions);
  const owner = createProcessOwner({ token: root, cleanUp: [root] });
  const panes = createPaneOwner({
    token: root,
    socket: join(root, "tmux"),
    env: { PATH: process.env.PATH },
  });
  onTestFinished(() => panes.endAll().then(owner.endAll).then(close));
  const warnings: string[] = [];

  async function open(changes: Partial<SessionOptions> = {}, placement: Placement = "headless") {
    const place = { cwd, env, ...changes };
    const options: SessionOptions = {
      channel: join(root, "channel"),
      scratch: await mkdtemp(join(root, "scratch-")),
      permissions: { level: "workspace", write: [], network: false },
      skills: [],
      signal: new AbortController().signal,
      spawn: owner.spawner(place),
      warn: (message) => void warnings.push(message),
      ...place,
    };
    if (placement === "headless") return pi.open(options);
    assert(pi.openInPane);
    const startPane = panes.starter({ ...place, name: "agent" });
    return pi.openInPane({ ...options, startPane, onSignOfLife() {}, onPrompt() {} });
  }

  /** Writes one of the user's own files, by its path in `~/.pi/agent`. */
  async function userFile(name: string, content: string) {
    const file = join(home, ".pi", "agent", name);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content);
  }
  return { root, cwd, home, env, requests, warnings, open, userFile };
}

export const NEVER: AbortSignal = new AbortController().signal;

/** The events before the ending, and the ending's own fields. */
export async function drain(
  stream: AsyncIterable<TurnEvent> | undefined,
  onEvent?: (event: TurnEvent) => unknown,
) {
  const events: TurnEvent[] = [];
  for await (const event of stream ?? []) {
    if (event.kind === "ending") return { ...event, events };
    events.push(event);
    await onEvent?.(event);
  }
  throw new Error("The stream had no ending.");
}
