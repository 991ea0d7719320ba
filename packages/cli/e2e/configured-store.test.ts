import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { ASK, asking, START, watchedProject } from "./test-support/waiting-runs.ts";

const SQLITE = fileURLToPath(new URL("../../store-sqlite/dist/index.js", import.meta.url));
/** A store of the project's own, which needs no server. */
const ELSEWHERE = `import { openStore } from ${JSON.stringify(SQLITE)};
import { defineConfig } from "@awf/workflow";
export default defineConfig({
  runRoot: "logs",
  store: { name: "the team's", open: (options) => openStore(process.env.HOME + "/team", options) },
});`;

test("a holder's command does not run a configuration that names no store", async () => {
  const config = 'import "./scripts.ts"; console.error("configured"); export default {};';
  const project = await watchedProject({ ...asking(), "awf.config.ts": config });
  expect((await project.awf([...ASK, "--park"])).stderr.match(/configured/g)).toHaveLength(1);
  expect(await project.awf(["inbox", "--open"])).toMatchObject({
    stdout: expect.stringContaining("Ship?"),
    stderr: "",
  });
});

test("a machine that is new to the project finds a store that its configuration only imports", async () => {
  const project = await watchedProject({
    ...asking(),
    "shared.ts": ELSEWHERE,
    "awf.config.ts": 'export { default } from "./shared.ts";',
  });
  await project.awf([...ASK, "--park"]);
  await rm(join(project.home, ".awf"), { recursive: true });

  expect((await project.awf(["reply", "r1", "a", "Ship."])).stdout).toContain("woke the run");
  expect(await project.reaches("completed")).toMatchObject({ value: "Ship." });
  expect((await project.json(["runs", "r2"])).error).toContain("in the team's");
  expect(existsSync(join(project.dir, "logs", "flow", "r1", "wake.log"))).toBe(true);
  expect(existsSync(join(project.dir, "logs", "_record.db"))).toBe(false);
});

test("workers are refused without a store and a scheduler", async () => {
  const project = await watchedProject(asking());
  const refusal = (words: string) => ({ code: "usage", error: expect.stringContaining(words) });
  expect(await project.json([...START, "--remote"])).toMatchObject(refusal("--remote needs"));
  await project.write({ "awf.config.ts": 'export default { store: "postgres://db" };' });
  expect(await project.json(["runs"])).toMatchObject(refusal("must be a store"));
  await project.write({ "awf.config.ts": "export default { scheduler: { work() {} } };" });
  expect((await project.awf(["worker"])).stderr).toContain("needs a `store`");
});
