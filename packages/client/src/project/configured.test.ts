import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { reply, runs } from "../index.ts";
import { scratchFolder, startRun } from "../test-support/project.ts";
import { configSources } from "./config-imports.ts";
import { awfHome } from "./folders.ts";

const ANSWER = { run: "1", agent: "scout", text: "that" };
const WITH_STORE = `export default {
  store: { name: "the team's", open: async () => { throw new Error("the team's store"); } },
};`;

beforeEach(() => {
  vi.stubEnv("AWF_HOME", scratchFolder());
  return () => vi.unstubAllEnvs();
});

function write(cwd: string, files: Record<string, string>): string {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  return cwd;
}

it("a process that stays up notices a store that an imported file gains", async () => {
  const cwd = write(scratchFolder(), {
    "awf.config.ts": 'export { default } from "./shared.ts";',
    "shared.ts": "export default {};",
  });
  await startRun(cwd, "w/1");
  expect(await runs({ cwd })).toHaveLength(1);
  write(cwd, { "shared.ts": WITH_STORE });
  await expect(runs({ cwd })).rejects.toThrow("the team's store");
});

it.each([
  ["throws", 'throw new Error("store: half written");'],
  ["does not parse", "export default { store: "],
  ["imports a missing file", 'export { default } from "./gone.ts";'],
  ["is wrong in another field", "export default { scheduler: 1 };"],
])("a configuration that %s, with no known store, does not block a reply", async (_, config) => {
  const cwd = write(scratchFolder(), { "awf.config.ts": config });
  await (await startRun(cwd, "w/1")).ask("which?");
  expect(await reply({ cwd, ...ANSWER })).toMatchObject({ id: "1.1" });
  await expect(reply({ cwd, ...ANSWER, run: "2" })).rejects.toThrow("The configuration is broken");
});

it("nor does one that never finishes loading", async () => {
  const cwd = write(scratchFolder(), { "awf.config.ts": "await new Promise(() => {});" });
  await (await startRun(cwd, "w/1")).ask("which?");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const replying = reply({ cwd, ...ANSWER });
  await vi.runAllTimersAsync();
  expect(await replying).toMatchObject({ id: "1.1" });
});

it("watches every local file that a configuration imports, and no package's insides", () => {
  const cwd = write(scratchFolder(), {
    "awf.config.ts": `import type { T } from "./types.ts";
      // import "./comment.ts";
      import "installed"; import "linked"; import "@/aliased"; import "node:fs";
      export * from "./a.mjs";
      export default { later: (): Promise<T> => import("./later") };`,
    "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    "src/aliased.ts": "",
    "types.ts": "",
    "comment.ts": "",
    "later.ts": 'import "./awf.config.ts";',
    "a.mjs": 'import "./b.cjs";',
    "b.cjs": 'require("./c.json");',
    "c.json": "{}",
    "team/package.json": "{}",
    "team/index.js": "",
    "node_modules/installed/package.json": "{}",
    "node_modules/installed/index.js": "",
  });
  symlinkSync(join(cwd, "team"), join(cwd, "node_modules", "linked"));
  const sources = configSources(join(cwd, "awf.config.ts"));
  expect(sources.map((path) => path.slice(path.indexOf(cwd) + cwd.length + 1)).sort()).toEqual([
    "a.mjs",
    "awf.config.ts",
    "b.cjs",
    "c.json",
    "later",
    "later.ts",
    "node_modules/installed/package.json",
    "node_modules/linked/package.json",
    "src/aliased.ts",
    "team/index.js",
  ]);
});

it.each([
  ["é.ts", 'import "./é.ts";'],
  ["设置😀.ts", 'import "./设置😀.ts";'],
  ["a.ts", "await import(`./a.ts`);"],
  ["a.ts", 'await import(/* one */ // two\n"./a.ts");'],
  [
    "a.json",
    `import { createRequire } from "node:module";
    const require = createRequire(import.meta.url);
    require("./a.json");`,
  ],
])("watches %s in %j", (name, config) => {
  const cwd = write(scratchFolder(), { "awf.config.ts": config, [name]: "{}" });
  expect(configSources(join(cwd, "awf.config.ts"))).toContain(join(cwd, name));
});

it("a program that only uses the client leaves no copy of the configuration", async () => {
  const cwd = write(scratchFolder(), { "awf.config.ts": "export default {};" });
  await runs({ cwd });
  expect(existsSync(join(awfHome(), "configs"))).toBe(true);
  expect(existsSync(join(awfHome(), "cache"))).toBe(false);
});
