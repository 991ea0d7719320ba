import { mkdir, mkdtemp, readFile, realpath, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { shellWords } from "@awf/core/internal";
import { onTestFinished } from "vitest";
import { AWF_BIN, AwfProcess, type Finished } from "./awf-process.ts";

export type Files = Record<string, string | Uint8Array>;

export interface StartOptions {
  /** The project's folder by default. */
  cwd?: string;
  /** On top of the project's `env`. */
  env?: NodeJS.ProcessEnv;
}

export interface ScratchProject {
  /** Holds the files, and has nothing installed. */
  dir: string;
  /** `HOME`; `AWF_HOME` is inside it. */
  home: string;
  /** All that its commands get. `PATH` has `node`, `awf` and the system's tools, but no harness. */
  env: NodeJS.ProcessEnv;
  write(files: Files): Promise<void>;
  read(path: string): Promise<string>;
  /** Runs the built `awf` to its end. */
  awf(args: string[], options?: StartOptions & { input?: string | Uint8Array }): Promise<Finished>;
  /** Starts the built `awf`, with its standard input left open. */
  start(args: string[], options?: StartOptions): AwfProcess;
  /** Starts it on a pseudo-terminal: the screen is `stdout`, and `type` is the keyboard. */
  startInTerminal(args: string[], options?: StartOptions): AwfProcess;
  /** Runs a bash script to its end, for pipes and for the commands that awf prints. */
  shell(script: string, options?: StartOptions): Promise<Finished>;
}

/** Call it inside a test: the folders and any process still running go when the test ends. */
export async function scratchProject(files: Files = {}): Promise<ScratchProject> {
  const root = await realpath(await mkdtemp(join(tmpdir(), "awf-e2e-")));
  const dir = join(root, "project");
  const home = join(root, "home");
  const bin = join(root, "bin");
  await Promise.all([dir, home, bin].map((folder) => mkdir(folder)));
  await symlink(process.execPath, join(bin, "node"));
  await symlink(AWF_BIN, join(bin, "awf"));
  const env = {
    HOME: home,
    AWF_HOME: join(home, ".awf"),
    PATH: `${bin}:/usr/bin:/bin`,
    AWF_KEEP_AWAKE: "0",
    LANG: "C.UTF-8",
    TERM: "xterm",
    NO_COLOR: "1",
  };

  const started: AwfProcess[] = [];
  onTestFinished(async () => {
    for (const running of started) running.kill("SIGKILL");
    await rm(root, { recursive: true, force: true, maxRetries: 5 });
  });

  const launch = (command: string[], options: StartOptions = {}) => {
    const running = new AwfProcess(command, options.cwd ?? dir, { ...env, ...options.env });
    started.push(running);
    return running;
  };
  const toEnd = (running: AwfProcess, input?: string | Uint8Array) => {
    running.child.stdin.end(input);
    return running.finished;
  };
  const awf = [process.execPath, AWF_BIN];

  const project: ScratchProject = {
    dir,
    home,
    env,
    async write(more) {
      for (const [path, content] of Object.entries(more)) {
        await mkdir(dirname(join(dir, path)), { recursive: true });
        await writeFile(join(dir, path), content);
      }
    },
    read: (path) => readFile(join(dir, path), "utf8"),
    awf: (args, options) => toEnd(launch([...awf, ...args], options), options?.input),
    start: (args, options) => launch([...awf, ...args], options),
    startInTerminal: (args, options) => launch(onTerminal([...awf, ...args]), options),
    shell: (script, options) => toEnd(launch(["bash", "-c", script], options)),
  };
  await project.write(files);
  return project;
}

function onTerminal(command: string[]): string[] {
  const line = shellWords(command);
  // BSD's `script` refuses a socket as its input, so `cat` turns it into a pipe.
  return process.platform === "darwin"
    ? ["bash", "-c", `exec script -q /dev/null ${line} < <(cat 2>/dev/null)`]
    : ["script", "-qefc", `exec ${line}`, "/dev/null"];
}
