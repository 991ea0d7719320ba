import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { ASK, asking, START, watchedProject } from "../test-support/waiting-runs.ts";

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

test.each(["shared.ts", "shared.mjs"])(
  "a store that the re-exported %s gains is used in place of the old record",
  async (shared) => {
    const project = await watchedProject({
      ...asking(),
      [shared]: "export default {};",
      "awf.config.ts": `export { default } from "./${shared}";`,
    });
    await project.awf([...ASK, "--park"]);
    expect((await project.json(["runs"])).runs).toHaveLength(1);

    await project.write({
      [shared]: `import { openStore } from ${JSON.stringify(SQLITE)};
        export default { store: { name: "the team's", open: () => openStore("team") } };`,
    });
    expect((await project.json(["runs", "r1"])).error).toContain("in the team's");

    // Now that a store is known, the old record must not stand in for it.
    await project.write({ [shared]: 'throw new Error("half written");' });
    expect((await project.json(["reply", "r1", "a", "Ship."])).error).toContain("half written");
  },
);

test("an edited configuration is run once, whatever its text, and prints nothing into JSON", async () => {
  const project = await watchedProject(asking());
  await project.awf([...ASK, "--park"]);
  await project.write({
    "awf.config.ts": 'console.log("configured"); export default { /* store: later */ };',
  });
  const first = await project.awf(["inbox", "--open", "--json"]);
  expect(first.stderr).toContain("configured");
  expect(JSON.parse(first.stdout)).toMatchObject({ text: "Ship?" });
  expect(await project.awf(["inbox", "--open"])).toMatchObject({ code: 0, stderr: "" });
});

test("a store that depends on a variable is found after a command that lacked it", async () => {
  const project = await watchedProject({
    "shared.ts": ELSEWHERE,
    "awf.config.ts": `import shared from "./shared.ts";
      export default { store: process.env.TEAM ? shared.store : undefined };`,
  });
  expect((await project.json(["runs", "r1"])).error).not.toContain("the team's");
  const { error } = await project.json(["runs", "r1"], { env: { TEAM: "1" } });
  expect(error).toContain("in the team's");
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
