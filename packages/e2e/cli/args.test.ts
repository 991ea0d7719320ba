import { expect, test } from "vitest";
import { scratchProject, workflowFile } from "../test-support/index.ts";

const files = {
  "flow.ts": workflowFile(`
    args: z.object({
      ticket: z.string().describe("The ticket to fix"),
      maxTries: z.number().default(3),
      dryRun: z.boolean().default(true),
      level: z.enum(["low", "high"]).optional(),
      tag: z.array(z.string()).optional(),
    }),
    id: ({ ticket }) => "t" + ticket,
    run: (wf, args) => args,`),
  "args.json": Buffer.from('\ufeff{"ticket":"9",\r\n"maxTries":5}\r\n', "utf16le"),
  "deep.json": `{"tag":${"[".repeat(20_000)}${"]".repeat(20_000)}}`,
  "broken.json": '{\n"ticket": "9",\n}',
};

async function run(...args: string[]) {
  const project = await scratchProject(files);
  const { code, stdout } = await project.awf(["run", "flow.ts", "--json", ...args]);
  return { exit: code, ...JSON.parse(stdout) };
}

test("flags after -- become typed args, and the workflow's id names the run", async () => {
  const flags = "--ticket 007 --max-tries -2 --no-dry-run --level=high --tag 1e3 --tag true";
  expect(await run("--", ...flags.split(" "))).toMatchObject({
    ref: "flow/t007",
    value: { ticket: "007", maxTries: -2, dryRun: false, level: "high", tag: ["1e3", "true"] },
  });
});

test("--args gives them whole, and --id overrides the workflow's", async () => {
  expect(await run("--id", "1.10", "--args", '{"ticket":"A"}')).toMatchObject({
    ref: "flow/1.10",
    value: { ticket: "A", maxTries: 3, dryRun: true },
  });
});

test("an args file may be saved as Windows does, and a flag overrides its field", async () => {
  const { value } = await run("--args", "@args.json", "--", "--dry-run", "false", "--ticket", "B");
  expect(value).toEqual({ ticket: "B", maxTries: 5, dryRun: false });
});

test.each([
  [[], "ticket"],
  [["--", "--ticket"], "--ticket needs a value"],
  [["--", "--tiket", "A"], "no flag --tiket"],
  [["--", "--ticket", "A", "--max-tries", "many"], "maxTries"],
  [["--", "--ticket", "A", "--dry-run", "stray"], '"stray" is not one of'],
  [["--args", "{ticket: 1}"], "--args is not JSON"],
  [["--args", "[]"], "must be a JSON object"],
  [["--args", "@deep.json"], "limit of 100 levels"],
  [["--args", "@gone.json"], "gone.json does not exist"],
  [["--args", "@broken.json"], "line 3"],
])("%j is a usage error", async (args, message) => {
  expect(await run(...args)).toEqual({
    exit: 2,
    v: 1,
    code: "usage",
    error: expect.stringContaining(message),
  });
});

test("-- --help lists the workflow's flags, and starts nothing", async () => {
  const project = await scratchProject(files);
  const { code, stdout } = await project.awf(["run", "flow.ts", "--", "--help"]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/--ticket <string> +The ticket to fix \(required\)/);
  expect(stdout).toMatch(/--max-tries <number> +\(default: 3\)/);
  expect(stdout).toContain("--[no-]dry-run");
  expect(stdout).toContain("--level <low|high>");
  await expect(project.read(".awf/.gitignore")).rejects.toThrow("ENOENT");
});

test("-- -h lists the workflow's flags for a schedule too", async () => {
  const project = await scratchProject(files);
  const add = ["schedule", "add", "flow.ts", "--cron", "0 2 * * *"];
  const { code, stdout } = await project.awf([...add, "--", "-h"]);
  expect(code).toBe(0);
  expect(stdout).toContain("--level <low|high>");
});
