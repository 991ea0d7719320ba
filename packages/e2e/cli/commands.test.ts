import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { browserPages } from "../test-support/browser.ts";
import { isRunning, jsonLines, scratchProject, workflowFile } from "../test-support/index.ts";
import { rehearsedView } from "../test-support/rehearsed-view.ts";
import { served } from "../test-support/served.ts";

const newPage = browserPages();

test("kill -9 ends a command's tree, and only that command runs again", async () => {
  const project = await scratchProject({
    "flow.ts": workflowFile(`async run(wf) {
      const first = await wf.exec("flaky");
      const built = await wf.exec("echo built >> count; head -c 200000 /dev/zero; echo end >&2");
      await wf.exec("[ -e pids ] || { sleep 600 & echo $$ $! > new; mv new pids; wait; }");
      const second = await wf.exec("flaky");
      return [first.exitCode, built.stdout.length, second.exitCode];
    }`),
    "scripts.ts": "export default { exec: { flaky: [{ exitCode: 4 }, { exitCode: 5 }] } };",
  });
  const flow = ["run", "flow.ts", "--id", "r1", "--rehearse", "scripts.ts", "--json"];
  const run = project.start(flow);
  await expect.poll(() => existsSync(join(project.dir, "pids"))).toBe(true);
  const pids = (await project.read("pids")).split(" ").map(Number);
  expect(pids.filter(isRunning)).toHaveLength(2);
  run.kill("SIGKILL");
  await expect.poll(() => pids.filter(isRunning)).toEqual([]);

  const continued = await project.awf([...flow, "--continue"]);
  expect(jsonLines(continued.stdout)).toMatchObject([{ value: [4, 65_536, 5] }]);
  expect(await project.read("count")).toBe("built\n");

  const file = join(project.dir, ".awf/runs/flow/r1/commands/1.c2.log");
  expect(statSync(file).size).toBe(200_004);
  const [{ commands }] = jsonLines((await project.awf(["runs", "r1", "--json"])).stdout);
  expect(commands).toMatchObject([
    { command: "flaky", exitCode: 4 },
    { exitCode: 0, output: file },
    { exitCode: null, reason: "was cut off with its attempt" },
    { id: "2.c1", exitCode: 0 },
    { command: "flaky", exitCode: 5 },
  ]);
  const { stdout: log } = await project.awf(["logs", "r1"]);
  expect(log).toContain(`echo end >&2\n  output: ${file}\n`);
  expect(log).toMatch(/^✗ command exited with 4 after \w+: flaky$/m);
  expect(log).toMatch(/^✓ command finished in \w+: echo built/m);
});

test("the terminal view and the page show a command as it runs and ends, as text", async () => {
  const markup = "<img src=x onerror=alert(1)> \u001b[2J";
  const command = `: '${markup}'; until [ -e go ]; do sleep 0.05; done; exit 3`;
  const view = await rehearsedView(`return (await wf.exec(${JSON.stringify(command)})).ok;`, "", {
    columns: 120,
  });
  const shown = command.replace("\u001b", "\\u001b");
  const file = join(view.project.dir, ".awf/runs/flow/r1/commands/1.c1.log");
  await view.shows(`  $ ${shown}  `);
  await view.shows(`output: ${file}`);

  const { link } = await served(view.project);
  const page = await newPage();
  await page.goto(link);
  await page.getByRole("link", { name: /r1/ }).first().click();
  const row = page.getByRole("region", { name: "Commands" }).getByRole("listitem");
  await row.getByText("running").waitFor();
  expect(await row.locator("code").textContent()).toBe(shown);
  expect(await row.textContent()).toContain(file);
  expect(await page.locator("main img").count()).toBe(0);

  await view.project.write({ go: "" });
  expect(await view.result()).toBe(false);
  expect(view.screen()).toMatch(/✗ command exited with 3 after /);
  expect(view.screen()).not.toContain("  $ ");
  await row.getByText("exit 3", { exact: true }).waitFor();
});
