import { join } from "node:path";
import { openRecord } from "@awf/client/coordinator";
import { expect, onTestFinished, test } from "vitest";
import { listedFiles } from "../loading/listed-files.ts";
import { scratchFolder } from "../test-support/scratch-folder.ts";
import { startablePaths } from "./startable-paths.ts";

test("listed and scheduled files are guarded with their imports, though one is broken or missing", async () => {
  const { dir, home } = await scratchFolder({
    "listed.ts": 'import "./broken.ts"; import "./helper.ts";',
    "broken.ts": "export default (",
    "helper.ts": "",
    "nightly.ts": 'import "./prompts.ts";',
    "prompts.ts": "",
    "unrelated.ts": "",
  });
  const runRoot = join(dir, ".awf/runs");
  const store = await openRecord(runRoot, { create: true });
  onTestFinished(() => store.close());
  const schedule = { runRoot: ".awf/runs", file: "nightly.ts", run: { sandbox: "night.json" } };
  await store.notes?.put("schedule/nightly", schedule, undefined);
  const listed = ["./missing.ts", { file: "listed.ts", sandbox: "day.json" }];
  const workflows = listedFiles(join(dir, "awf.config.ts"), listed);

  const paths = await startablePaths(dir, { workflows, store, runRoot, home, warn() {} });
  const code = ["missing", "listed", "broken", "helper", "nightly", "prompts"];
  const guarded = [...code.map((name) => `${name}.ts`), "day.json", "night.json"];
  expect(paths).toEqual(expect.arrayContaining(guarded.map((name) => join(dir, name))));
  expect(paths).not.toContain(join(dir, "unrelated.ts"));
});

test.for(
  [
    "./pr.ts",
    [3],
    [{ sandbox: {} }],
    [{ file: "pr.ts", sandbx: {} }],
    [{ file: "pr.ts", sandbox: { write: "." } }],
  ].map((workflows) => ({ workflows })),
)("`workflows: $workflows` is refused", ({ workflows }) => {
  expect(() => listedFiles("/app/awf.config.ts", workflows)).toThrow("`workflows` in /app/");
});
