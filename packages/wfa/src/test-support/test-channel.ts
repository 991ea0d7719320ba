import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa, type Options } from "execa";
import { test as base } from "vitest";
import { type ChannelOptions, openChannel, type Request } from "../index.ts";

export const script = fileURLToPath(new URL("../../dist/wfa.cjs", import.meta.url));

export const OK = { exit: 0, text: "ok\n" } as const;

/** Runs a program as a shell tool would; standard input stays open and idle unless it is given. */
export function run(program: string, args: string[], options: Options = {}) {
  return execa(program, args, { reject: false, stripFinalNewline: false, ...options });
}

function openIn(scratch: string, serve: ChannelOptions["serve"]) {
  const root = join(mkdtempSync(join(scratch, "channel-")), "agent");
  const requests: Request[] = [];
  const refused: string[] = [];
  const channel = openChannel({
    root,
    script,
    serve(request) {
      requests.push(request);
      return serve(request);
    },
    onRefused: (problem) => refused.push(problem),
  });
  const wfa = (args: string[], options?: Options) => run(channel.launcher, args, options);
  return { channel, root, requests, refused, wfa };
}

type Opened = ReturnType<typeof openIn>;

/** `open` gives a real channel and its built `wfa`, under a path that is hard to quote. */
export const test = base.extend<{
  scratch: string;
  open(serve?: ChannelOptions["serve"]): Opened;
}>({
  // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's needs from the pattern.
  scratch: async ({}, use) => {
    const scratch = mkdtempSync(join(tmpdir(), `wfa it's "$HOME" \`x\` `));
    await use(scratch);
    rmSync(scratch, { recursive: true, force: true });
  },
  open: async ({ scratch }, use) => {
    const all: Opened[] = [];
    await use((serve = async () => OK) => {
      const opened = openIn(scratch, serve);
      all.push(opened);
      return opened;
    });
    await Promise.all(all.map(({ channel }) => channel.close()));
  },
});

/** A promise that the test settles, to hold a request under way. */
export function gate() {
  let release = () => {};
  const passed = new Promise<void>((resolve) => {
    release = resolve;
  });
  return { passed, release };
}
