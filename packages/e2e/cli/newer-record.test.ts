import { join } from "node:path";
import { expect, test } from "vitest";
import { openDatabase } from "../../store-sqlite/src/driver.ts";
import { jsonLines, workflowFile } from "../test-support/index.ts";
import { CONTINUE, START, watchedProject } from "../test-support/waiting-runs.ts";

test("a run with an unknown entry is refused by every command, and the others go on", async () => {
  const project = await watchedProject({
    "flow.ts": workflowFile('run: (wf) => wf.sleep("nap", "1s"),'),
  });
  await project.awf([...START, "--park"]);
  const { wakeAt } = await project.json(["run", "flow.ts", "--id", "r2", "--park"]);
  const withDatabase = <Result>(use: (database: ReturnType<typeof openDatabase>) => Result) => {
    const database = openDatabase(join(project.dir, ".awf/runs/_record.db"));
    try {
      return use(database);
    } finally {
      database.close();
    }
  };
  withDatabase((database) =>
    database.exec(`
      INSERT INTO entries (ref, workflow, position, inbox, listed, body)
        SELECT ref, workflow, position, 0, 0, '{"type":"teleported","at":1}' FROM runs WHERE id = 'r1';
      UPDATE runs SET position = position + 1 WHERE id = 'r1';`),
  );
  const rows = () =>
    withDatabase((database) =>
      ["entries", "runs"].map((table) =>
        database.prepare(`SELECT * FROM ${table} WHERE ref = 'flow/r1'`).all(),
      ),
    );
  const before = rows();

  const commands = [
    ["logs", "r1"],
    ["runs", "r1"],
    ["reply", "r1", "a", "Yes."],
    ["send", "r1", "a", "Hello."],
    ["inbox", "r1"],
    ["attach", "r1"],
    ["emit", "r1", "go"],
    ["cancel", "r1"],
    ["upgrade", "r1"],
    ["retry", "r1"],
    ["retry", "r1", "--dry-run"],
    START,
    CONTINUE,
    [...CONTINUE, "--dry-run"],
    ["exec", ...CONTINUE.slice(1)],
  ];
  for (const refused of await Promise.all(commands.map((words) => project.json(words))))
    expect(refused).toMatchObject({ code: "unsupported-version" });

  await expect.poll(() => Date.now()).toBeGreaterThan(wakeAt);
  expect(jsonLines((await project.awf(["tick", "--json"])).stdout)).toMatchObject([
    { ref: "flow/r1", outcome: "failed", code: "unsupported-version" },
    { ref: "flow/r2", outcome: "woken" },
  ]);
  await project.reaches("completed", "r2");
  const pruned = await project.awf(["prune", "--older-than", "0s", "--json"]);
  expect(jsonLines(pruned.stdout)).toMatchObject([{ outcome: "kept" }, { outcome: "removed" }]);
  expect((await project.json(["runs"])).runs).toMatchObject([{ ref: "flow/r1" }]);
  expect(rows()).toEqual(before);
});
