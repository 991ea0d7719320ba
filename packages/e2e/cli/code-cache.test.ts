import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { AWF_BIN } from "../test-support/awf-process.ts";
import { scratchProject } from "../test-support/index.ts";

/** A copy of the built command, so that no other test shares its cache. */
async function install() {
  const { dir, home } = await scratchProject({});
  const cli = dirname(dirname(AWF_BIN));
  fs.cpSync(join(cli, "bin"), join(dir, "bin"), { recursive: true });
  for (const name of ["package.json", "start.js", "main.js"])
    fs.cpSync(join(cli, "dist", name), join(dir, "dist", name));
  const env = { AWF_HOME: home };
  const awf = async (...flags: string[]) => {
    const args = [...flags, join(dir, "bin/awf.js"), "--version"];
    return (await execa(process.execPath, args, { env, extendEnv: false, all: true })).all;
  };
  const cachedIn = (folder: string) =>
    fs
      .readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".v8"))
      .map((name) => join(folder, name));
  return { dir, home, awf, cachedIn };
}

test("compiled code is kept, and is made again if it is damaged, stale or open to others", async () => {
  const { dir, awf, cachedIn } = await install();
  const version = await awf();
  const [file] = cachedIn(join(dir, "dist"));
  const isReplaced = async (prints = version) => {
    const { ino } = fs.statSync(file);
    expect(await awf()).toBe(prints);
    return fs.statSync(file).ino !== ino;
  };
  // A process that a busy machine has slowed may add to the cache.
  await expect.poll(isReplaced).toBe(false);

  fs.writeFileSync(file, fs.readFileSync(file).fill(0xff, 1000, 2000));
  expect(await isReplaced()).toBe(true);
  fs.truncateSync(file, 2);
  expect(await isReplaced()).toBe(true);
  fs.chmodSync(file, 0o666);
  expect(await isReplaced()).toBe(true);

  // V8 itself would not notice an edit that keeps the length.
  const main = join(dir, "dist/main.js");
  const edited = version.replace(/\d/g, "9");
  fs.writeFileSync(main, fs.readFileSync(main, "utf8").replaceAll(`"${version}"`, `"${edited}"`));
  expect(await isReplaced(edited)).toBe(true);
});

test("a long process adds to the cache, unless another has just done so", async () => {
  const { dir, awf, cachedIn } = await install();
  const asLong = join(dir, "long.cjs");
  fs.writeFileSync(asLong, "process.uptime = () => 60;");
  await awf("--require", asLong);
  const folder = dirname(cachedIn(join(dir, "dist"))[0]);
  const savesAfter = async (seconds: number) => {
    const savedAt = Math.floor(Date.now() / 1000) - seconds;
    fs.utimesSync(folder, savedAt, savedAt);
    await awf("--require", asLong);
    return fs.statSync(folder).mtimeMs !== savedAt * 1000;
  };

  expect(await savesAfter(1)).toBe(false);
  expect(await savesAfter(3600)).toBe(true);
});

test("another user's install is left alone, and a cache that cannot be written is no error", async () => {
  const { dir, home, awf, cachedIn } = await install();
  const asOther = join(dir, "other-user.cjs");
  fs.writeFileSync(asOther, "process.geteuid = () => process.getuid() + 1;");
  const version = await awf("--require", asOther);
  expect(cachedIn(join(dir, "dist"))).toEqual([]);
  expect(cachedIn(join(home, "cache/code"))).toHaveLength(1);

  fs.writeFileSync(join(dir, "dist/.code-cache"), "not a folder");
  expect(await awf()).toBe(version);
});

test("a save removes the old code of other Nodes and installs, and nothing else", async () => {
  const { dir, home, awf, cachedIn } = await install();
  const asOther = join(dir, "other-user.cjs");
  fs.writeFileSync(asOther, "process.geteuid = () => process.getuid() + 1;");
  const leave = (path: string, days: number) => {
    const savedAt = Date.now() / 1000 - days * 86_400;
    fs.mkdirSync(join(path, "run"), { recursive: true });
    fs.utimesSync(path, savedAt, savedAt);
    return path;
  };

  for (const [root, flags] of [
    [join(dir, "dist/.code-cache"), []],
    [join(home, "cache/code"), ["--require", asOther]],
  ] as const) {
    await awf(...flags);
    const [file] = cachedIn(root);
    const node = dirname(dirname(file));
    const old = [join(root, "old"), join(node, "../v18"), join(file, "../old.js.v8")];
    for (const path of old) leave(path, 31);
    const kept = [
      leave(join(root, "recent"), 29),
      leave(join(root, "../beside"), 31),
      leave(join(node, "reply"), 31),
    ];
    leave(node, 31);
    fs.rmSync(file);

    await awf(...flags);
    expect([...old, ...kept, file].filter((path) => fs.existsSync(path))).toEqual([...kept, file]);
  }
});

test("the commands that need no engine read none of its file", async () => {
  const { dir, home } = await scratchProject({});
  const spy = join(dir, "spy.cjs");
  fs.writeFileSync(
    spy,
    `const fs = require("node:fs"), { readFileSync } = fs;
     fs.readFileSync = (path, ...rest) => (console.error("read", path), readFileSync(path, ...rest));`,
  );
  const readsEngine = async (...words: string[]) => {
    const options = { cwd: dir, env: { AWF_HOME: home }, extendEnv: false, reject: false };
    const { stderr } = await execa(process.execPath, ["-r", spy, AWF_BIN, ...words], options);
    return /^read .*\/dist\/run-\w+\.js$/m.test(stderr);
  };

  expect(await readsEngine("run", "missing.ts")).toBe(true);
  for (const command of ["inbox", "runs", "report", "tick", "logs r1", "reply r1 dev yes"])
    expect(await readsEngine(...command.split(" ")), command).toBe(false);
});
