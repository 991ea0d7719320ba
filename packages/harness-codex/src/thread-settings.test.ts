import { existsSync } from "node:fs";
import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Permissions, SessionRef } from "@awf/harness";
import { type Script, say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { realCodex, runTurn } from "./test-support/real-codex.ts";

const runPrompt: Script = ({ step, prompt, toolResults }) =>
  step === 0 ? shell(prompt) : say(toolResults.join());

test.each([undefined, "gpt-5.5"])(
  "model %s writes to its project, its channel and the user's roots alone, also when resumed",
  async (model) => {
    const { open, root, cwd, channel } = await realCodex(runPrompt, {
      config: (root) =>
        `sandbox_mode = "danger-full-access"\nsandbox_workspace_write.writable_roots = ["${root}/cache", "~/notes", "../relative"]`,
    });
    const write = (name: string, folder: string) =>
      `touch ${name} ../cache/${name}; node -e 'fs.writeFileSync("${folder}/t", ""); fs.renameSync("${folder}/t", "${folder}/${name}")'; touch ../${name} ../channel/${name}-too`;

    const first = await open({ model });
    await runTurn(first, write("a", channel));
    await first.release();
    const newChannel = join(root, "new-channel");
    await mkdir(newChannel);
    const second = await open({ model, resume: first.ref, channel: newChannel });
    await runTurn(second, write("b", newChannel));
    await second.release();

    const files = async (folder: string) => (await readdir(folder)).filter((f) => f[0] !== ".");
    expect(await files(cwd)).toEqual(["a", "b"]);
    expect(await files(join(root, "cache"))).toEqual(["a", "b"]);
    expect(await files(channel)).toEqual(["a", "a-too"]);
    expect(await files(newChannel)).toEqual(["b"]);
    expect(["a", "b"].filter((name) => existsSync(join(root, name)))).toEqual([]);
  },
);

test.each([
  ["no policy", "", "invented-token"],
  ["inherit", 'shell_environment_policy.inherit = "none"', ""],
  ["exclude", 'shell_environment_policy.exclude = ["*TOKEN", "AWF*"]', ""],
  ["include_only", 'shell_environment_policy.include_only = ["HOME"]', ""],
  ["filters", 'shell_environment_policy.filters.HOME = "include"', ""],
  ["set", 'shell_environment_policy.set = { PATH = "/bin", DEPLOY_TOKEN = "mine" }', "mine"],
])("commands get the agent's PATH and awf's variables under %s", async (_, config, token) => {
  const { open, bin, home, channel } = await realCodex(runPrompt, { config: () => config });
  await writeFile(join(home, ".profile"), "export PATH=/usr/bin:/bin\n");
  await writeFile(join(bin, "probe"), '#!/bin/sh\necho "[$AWF_CHANNEL] [$DEPLOY_TOKEN]"\n', {
    mode: 0o755,
  });
  const { progress } = await runTurn(await open(), "probe");

  expect(progress.at(-1)).toMatchObject({
    text: expect.stringContaining(`[${channel}] [${token}]`),
  });
});

test("the project's AGENTS.md reaches the model, though the project is not marked trusted", async () => {
  const { open, cwd, model } = await realCodex(() => say("Fine"));
  await writeFile(join(cwd, "AGENTS.md"), "Indent with tabs.");
  await runTurn(await open(), "go");

  expect(model.requests[0]?.conversation).toContainEqual({
    kind: "context",
    text: expect.stringContaining("Indent with tabs."),
  });
});

test("each level of permissions reaches as far as it says, whatever the thread had before", async () => {
  const { open, root, model } = await realCodex(runPrompt);
  await mkdir(join(root, "wide"));
  await writeFile(join(root, "file"), "");
  const probe = [
    ...["wide/x", "outside"].map((path) => `echo > ../${path} && echo "[${path}]"`),
    `node -e 'fetch("${model.url}").then(() => console.log("[network]"), () => {})'`,
  ].join("; ");
  let resume: SessionRef | undefined;
  async function reach(permissions: Permissions) {
    const session = await open({ permissions, resume });
    await runTurn(session, probe);
    await session.release();
    resume = session.ref;
    return model.requests.at(-1)?.toolResults[0]?.match(/\[[a-z/]+\]/g) ?? [];
  }
  const write = ["wide", "missing"].map((name) => join(root, name));

  expect(await reach({ level: "full" })).toEqual(["[wide/x]", "[outside]", "[network]"]);
  expect(await reach({ level: "workspace", write, network: true })).toEqual([
    "[wide/x]",
    "[network]",
  ]);
  expect(await reach({ level: "workspace", write: [], network: false })).toEqual([]);
  const file = join(root, "file");
  await expect(reach({ level: "workspace", write: [file], network: false })).rejects.toThrow(
    `${file} is a file`,
  );
});
