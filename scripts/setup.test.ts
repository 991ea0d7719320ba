import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa, execaNode } from "execa";
import { expect, onTestFinished, test } from "vitest";

const script = fileURLToPath(new URL("setup.mjs", import.meta.url));

test.for(["18.20.4", "20.9.0"])("tells a user of Node %s what to install", async (version) => {
  const pretend = `Object.defineProperty(process.versions, "node", { value: "${version}" })`;
  const nodeOptions = ["--import", `data:text/javascript,${pretend}`];
  const { exitCode, stderr } = await execaNode(script, { nodeOptions, reject: false });
  expect(exitCode).toBe(1);
  expect(stderr).toContain(`awf needs Node 20.19 or later, and this is ${version}.`);
});

/** Runs a copy of the script in an empty repository, where each tool only prints two lines. */
function setUpWithNoisyTools(failingTool?: string) {
  const root = mkdtempSync(join(tmpdir(), "awf-setup-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const folder of ["bin", "node_modules", "packages"]) mkdirSync(join(root, folder));
  const manifest = { engines: { node: ">=20" }, packageManager: "pnpm@10.0.0" };
  writeFileSync(join(root, "package.json"), JSON.stringify(manifest));
  for (const tool of ["npm", "pnpm", "turbo"]) {
    const code = tool === failingTool ? 1 : 0;
    const source = `#!/bin/sh\necho ${tool} out\necho ${tool} err >&2\nexit ${code}\n`;
    writeFileSync(join(root, "bin", tool), source, { mode: 0o755 });
  }
  const copy = join(root, "scripts", "setup.mjs");
  cpSync(script, copy);
  // Not `execaNode`, which would put the real npm, from beside Node, on the PATH.
  const env = { PATH: join(root, "bin") };
  return execa(process.execPath, [copy], { env, reject: false, lines: true });
}

test("prints one line for each step, and nothing from the tools", async () => {
  expect(await setUpWithNoisyTools()).toMatchObject({
    exitCode: 0,
    stdout: [],
    stderr: ["Fetching pnpm@10.0.0.", expect.stringMatching(/^Installing/), "Building awf."],
  });
});

test.for([
  ["pnpm", "pnpm install"],
  ["turbo", "The build"],
])("shows the output of %s when it fails", async ([tool, step]) => {
  const { exitCode, stderr } = await setUpWithNoisyTools(tool);
  expect(exitCode).toBe(1);
  expect(stderr.filter((line) => / (out|err)$/.test(line))).toEqual([`${tool} out`, `${tool} err`]);
  expect(stderr.at(-1)).toContain(`${step} failed, as shown above.`);
});
