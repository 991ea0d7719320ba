import { delimiter, dirname, join } from "node:path";
import { execa } from "execa";
import { expect, inject } from "vitest";
import { harnessProject, inTurns } from "../test-support/harnesses.ts";
import type { EmptyProject } from "./empty-project.ts";

/** The result can only come through the `wfa` that the installed `awf` finds. */
export async function expectRunOnCodex({ cwd }: EmptyProject): Promise<void> {
  const { env } = await harnessProject({ codex: inTurns(["wfa result --text 'Hi from codex'"]) });
  const { stdout } = await execa(
    join(cwd, "node_modules/.bin/awf"),
    ["run", "hello.ts", "--", "--runtime", "codex"],
    {
      cwd,
      env: { ...env, PATH: [dirname(inject("node")), env.PATH].join(delimiter) },
      extendEnv: false,
      stdin: "ignore",
    },
  );
  expect(stdout).toBe("Hi from codex");
}
