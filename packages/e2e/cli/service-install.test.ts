import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chmod, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { installation } from "@awf/runner/internal/service-install";
import { expect, onTestFinished, test, vi } from "vitest";
import { AWF_BIN, jsonLines, scratchProject, workflowFile } from "../test-support/index.ts";
import { serviceStatus } from "../test-support/service.ts";

const ODD = "my 100% $HOME & <co>";

/** Its `systemctl` and `launchctl` only write down what they are asked. */
async function withStandIns(script: string) {
  const standIn = `#!/bin/sh\necho "$*" >> "$(dirname "$0")/../asked"\n${script}\n`;
  const project = await scratchProject({ "bin/systemctl": standIn, "bin/launchctl": standIn });
  for (const name of ["systemctl", "launchctl"]) await chmod(join(project.dir, "bin", name), 0o700);
  project.env.PATH = `${join(project.dir, "bin")}:${project.env.PATH}`;
  return project;
}

test.runIf(process.platform === "linux")("systemd accepts the unit, for odd paths", async () => {
  const project = await withStandIns("");
  const folder = join(project.dir, ODD);
  await symlink(dirname(dirname(AWF_BIN)), folder);
  project.env.AWF_HOME = join(project.home, ODD);
  const awf = (words: string) =>
    project.shell(`node "$CLI/bin/awf.js" service ${words}`, { env: { CLI: folder } });

  const printed = await awf("install --print");
  expect(existsSync(join(project.home, ".config"))).toBe(false);
  const [{ file, text }] = jsonLines((await awf("install --json")).stdout);
  expect(text).toBe(printed.stdout);
  expect(dirname(file)).toBe(join(project.home, ".config", "systemd", "user"));
  expect(await project.read("asked")).toMatch(
    /^--user daemon-reload\n--user enable --now awf-\w+\.service\n$/,
  );

  const env = { UNIT: file, XDG_RUNTIME_DIR: project.home, SYSTEMD_LOG_LEVEL: "debug" };
  const verified = await project.shell('systemd-analyze --user --man=no verify "$UNIT"', { env });
  expect(verified.code, verified.stderr).toBe(0);
  expect(verified.stdout).toContain(`Environment: AWF_HOME=${project.env.AWF_HOME}\n`);
  expect(verified.stdout).toMatch(
    /Command Line: .*my 100% \\\$\\\$HOME & <co>\/bin\/awf\.js" service run/,
  );

  await awf("uninstall");
  expect(existsSync(file)).toBe(false);
  expect(await project.read("asked")).toContain("disable --now");
});

test("a property list parser reads the launchd file, for odd paths", async () => {
  const { home } = await scratchProject();
  vi.stubEnv("HOME", join(home, ODD)).stubEnv("AWF_HOME", "");
  onTestFinished(() => void vi.unstubAllEnvs());
  const command = { node: `/${ODD}/node`, awf: `/${ODD}/awf.js` };
  const { file, text } = installation(command, "darwin");
  const parser =
    "import json, plistlib, sys; print(json.dumps(plistlib.loads(sys.stdin.buffer.read())))";

  expect(file).toBe(join(home, ODD, "Library", "LaunchAgents", "local.awf.plist"));
  expect(
    JSON.parse(execFileSync("python3", ["-c", parser], { input: text }).toString()),
  ).toMatchObject({
    Label: "local.awf",
    ProgramArguments: [command.node, command.awf, "service", "run"],
    EnvironmentVariables: { AWF_HOME: join(home, ODD, ".awf") },
    RunAtLoad: true,
    KeepAlive: { SuccessfulExit: false },
  });
});

test("installing again keeps the variables of detached runs", async () => {
  const project = await withStandIns("");
  await project.write({ "flow.ts": workflowFile('run: (wf) => wf.sleep("nap", "8h"),') });
  await project.awf(["service", "install"]);
  const first = project.start(["service", "run"]);
  await first.printed("the service started");
  await project.awf(["run", "flow.ts", "--id", "r1", "--park"]);

  await project.awf(["service", "install"]);
  await first.finished;
  expect(await serviceStatus(project)).toMatchObject({ records: [{ kept: ["flow/r1"] }] });
});

test("an install that the service manager refuses leaves nothing, and says what to do", async () => {
  const project = await withStandIns("echo 'No bus.' >&2; exit 1");
  const { code, stderr } = await project.awf(["service", "install"]);
  expect(code).toBe(3);
  expect(stderr).toMatch(/nothing is installed: No bus\..*awf service run/s);
  expect((await project.awf(["service", "status"])).stdout).toContain("not installed");
});
