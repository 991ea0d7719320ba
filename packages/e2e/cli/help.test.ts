import { expect, test } from "vitest";
import manifest from "../../cli/package.json" with { type: "json" };
import { flagsOf, kebabCase } from "../../cli/src/command-line/command.ts";
import { COMMANDS } from "../../cli/src/command-line/table.ts";
import { scratchProject, workflowFile } from "../test-support/index.ts";

test("--version and --help describe awf, and no command at all is a usage error", async () => {
  const project = await scratchProject();
  expect((await project.awf(["--version"])).stdout).toBe(`${manifest.version}\n`);
  const help = await project.awf(["--help"]);
  expect(help.code).toBe(0);
  for (const name of Object.keys(COMMANDS)) expect(help.stdout).toContain(`awf ${name} `);
  expect(await project.awf([])).toMatchObject({ code: 2, stdout: help.stdout });
});

test.each(Object.entries(COMMANDS))(
  "%s --help has every flag, and examples",
  async (name, spec) => {
    const project = await scratchProject();
    const { code, stdout } = await project.awf([name, "--help"]);
    expect(code).toBe(0);
    for (const [flag] of flagsOf(spec)) expect(stdout).toContain(`--${kebabCase(flag)} `);
    for (const [example] of spec.examples) expect(stdout).toContain(example);
  },
);

test("bash completes commands, flags and runs", async () => {
  const project = await scratchProject({ "flow.ts": workflowFile("run() {}") });
  await project.awf(["run", "flow.ts", "--id", "r1"]);
  const offered = async (words: string) => {
    const { stdout } = await project.shell(`eval "$(awf completion bash)"
      COMP_WORDS=(awf ${words}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
      _awf; echo -n "\${COMPREPLY[*]}"`);
    return stdout;
  };
  expect(await offered("r")).toBe("run retry reply report runs");
  expect(await offered("reply --a")).toBe("--as --author");
  expect(await offered("logs --follow ''")).toBe("flow/r1");
  expect(await offered("logs --agent ''")).toBe("");
  expect(await offered("run ''")).toBe("");
});

test("the completion script follows $SHELL", async () => {
  const project = await scratchProject();
  const { stdout } = await project.awf(["completion"], { env: { SHELL: "/bin/zsh" } });
  expect(stdout).toMatch(/^#compdef awf\n/);
});
