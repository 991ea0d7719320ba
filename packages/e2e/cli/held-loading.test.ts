import { rm, symlink } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { jsonLines } from "../test-support/index.ts";
import { ASK, asking, printedCommand, watchedProject } from "../test-support/waiting-runs.ts";

const REPLY = ["reply", "r1", "a", "Yes."];
const FILES = {
  ...asking(),
  "flow.ts": `import "./lib";\n${asking()["flow.ts"]}`,
  "lib.ts": "export {};",
  "awf.config.ts": "export default {};",
};

test("a run is held while a file is missing or broken, and goes on once all are back", async () => {
  const project = await watchedProject(FILES);
  await project.awf([...ASK, "--park"]);
  await rm(join(project.dir, "flow.ts"));
  expect(await project.awf(REPLY)).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/The text is kept[^$]*is held \(load\): .*flow\.ts[^$]*next: /),
  });
  expect(await project.json(["tick"])).toMatchObject({ exit: 0, outcome: "held" });

  const whys: string[] = [];
  const tickHolds = async (why: RegExp) => {
    const { held } = await project.json(["tick"]);
    expect(held).toMatchObject({ code: "load", why: expect.stringMatching(why) });
    whys.push(held.why);
  };
  await project.write({ ...FILES, "lib.ts": "process.exit(7);" });
  await tickHolds(/did not load.*7/);
  await rm(join(project.dir, "lib.ts"));
  await tickHolds(/Cannot find module '\.\/lib'/);
  await project.write({ "lib.ts": FILES["lib.ts"] });
  await project.write({ "awf.config.ts": "export default {{" });
  await tickHolds(/awf\.config\.ts did not load/);
  await rm(join(project.dir, "awf.config.ts"));
  await tickHolds(/configuration file .* is missing/);

  await project.write({ "awf.config.ts": FILES["awf.config.ts"] });
  expect(await project.json(["tick"])).toMatchObject({ exit: 0, outcome: "woken" });
  expect(await project.reaches("completed")).toMatchObject({ attempt: 2, value: "Yes." });
  const inbox = jsonLines((await project.awf(["inbox", "--json"])).stdout);
  expect(inbox.flatMap(({ kind, why }) => (kind === "held" ? why : [])).slice(1)).toEqual(whys);
});

test.for([
  ["waits", "await new Promise(() => {});"],
  ["spins", "for (;;);"],
])("a file that %s while it loads is ended, and `next` goes on", async ([, hang]) => {
  const project = await watchedProject(FILES);
  await project.awf([...ASK, "--park"]);
  await project.write({ "lib.ts": hang });
  const { stderr } = await project.awf(REPLY, { env: { AWF_LOAD_TIMEOUT: "2s" } });
  expect(stderr).toMatch(/is held \(load\): .*did not finish loading in 2s/);
  expect(await project.json(["tick"])).toMatchObject({ outcome: "held" });

  await project.write(FILES);
  const next = await project.shell(printedCommand(stderr, "next"), { cwd: project.home });
  expect(next).toMatchObject({ code: 0, stdout: "Yes.\n" });
});

test("a run whose Node and awf are gone is woken with the waker's", async () => {
  const project = await watchedProject({
    ...asking(),
    "elsewhere.cjs": 'process.execPath = "/gone/bin/node";',
  });
  const installed = join(project.dir, "installed");
  await symlink(join(import.meta.dirname, "../../cli"), installed);
  const awf = `'${process.execPath}' --require ./elsewhere.cjs installed/bin/awf.js`;
  await project.shell(`${awf} ${ASK.join(" ")} --park`);
  await rm(installed);

  await project.awf(REPLY);
  expect(await project.reaches("completed")).toMatchObject({ value: "Yes." });
  const [first, second] = await project.entries("attempt-started");
  expect(first.launch.waking).toMatchObject({
    node: "/gone/bin/node",
    awf: `${installed}/bin/awf.js`,
  });
  expect(second.launch.waking.node).toBe(process.execPath);
});
