import { lstatSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { execa } from "execa";
import { expect, inject } from "vitest";
import { ROOT } from "../../../scripts/packaging/packages.mjs";

/** They come only to those who ask. */
const EXTRAS = ["@awf/store-postgres", "@awf/temporal", "@anthropic-ai/sandbox-runtime"];

export type EmptyProject = ReturnType<typeof emptyProject>;

/** A new folder, with a user's environment: their registry, and nothing of this repository. */
export function emptyProject(name: string) {
  const cwd = join(inject("scratch"), name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{ "private": true, "type": "module" }\n');
  const inherited = Object.entries(process.env).filter(
    ([key]) => !/^(npm_(?!config_registry)|VITEST|NODE_PATH|NODE_ENV)/.test(key),
  );
  const path = (process.env.PATH ?? "").split(delimiter).filter((bin) => !bin.startsWith(ROOT));
  const env = {
    ...Object.fromEntries(inherited),
    PATH: [dirname(inject("node")), ...path].join(delimiter),
    AWF_HOME: join(cwd, ".awf-home"),
    AWF_KEEP_AWAKE: "0",
    NO_COLOR: "1",
    npm_config_audit: "false",
    npm_config_prefer_offline: "true",
  };
  const run = execa({ cwd, env, extendEnv: false, stdin: "ignore" });
  // With `--no`, npx never fetches a stranger's package of the same name.
  return { cwd, run, npx: (...args: string[]) => run("npx", ["--no", "--", ...args]) };
}

export async function expectRehearsal({ npx }: EmptyProject): Promise<void> {
  expect((await npx("awf", "init")).stdout).toContain("wrote hello.ts");
  const { stdout } = await npx("awf", "run", "hello.ts", "--rehearse", "hello.rehearsal.ts");
  expect(stdout).toBe("Hello, and welcome!");
}

export function expectLightInstall({ cwd }: EmptyProject): void {
  const files = filesIn(join(cwd, "node_modules"));
  const extras = EXTRAS.filter((name) => files.some((file) => file.includes(`/${name}/`)));
  expect(extras).toEqual([]);
  const bytes = files.reduce((sum, file) => sum + lstatSync(file).size, 0);
  expect(bytes / 1e6).toBeLessThan(50);
}

/** Follows no link, so that pnpm's files count once. */
function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(join(folder, entry.name)) : join(folder, entry.name),
  );
}
