import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { shellWords } from "@awf/core/internal";
import {
  type ModelRequest,
  prepareClaudeHome,
  prepareCodexHome,
  preparePiHome,
  type Script,
  type ScriptedModel,
  startScriptedModel,
} from "@awf/scripted-model";
import { onTestFinished } from "vitest";
import { killIfAlive, processesWith } from "./processes.ts";
import { type Files, type ScratchProject, scratchProject } from "./scratch-project.ts";

export const HARNESSES = ["codex", "claude"] as const;
export type HarnessName = keyof typeof HOMES;

const HOMES = { codex: prepareCodexHome, claude: prepareClaudeHome, pi: preparePiHome };

const PINNED = fileURLToPath(new URL("../../../node_modules/.bin", import.meta.url));

export interface HarnessProject extends ScratchProject {
  /** What each harness has asked of its model, oldest first. */
  requests: Record<HarnessName, readonly ModelRequest[]>;
  /** The prompt of each turn that reached this harness's model. */
  prompts(harness: HarnessName): string[];
  /** The ids of the living harness processes, and of all that they have started. */
  harnessProcesses(): number[];
}

/**
 * A scratch project whose `PATH` has each harness that `scripts` names: the real, pinned binary,
 * with that script as its model. An error that a script throws fails the test.
 */
export async function harnessProject(
  scripts: Partial<Record<HarnessName, Script>>,
  files: Files = {},
  /** How often codex tries a failed request again by itself. */
  codexRetries?: number,
): Promise<HarnessProject> {
  // Not /tmp: codex's sandbox may write anywhere there, which would hide a closed `wfa` folder.
  const home = await realpath(await mkdtemp("/var/tmp/awf-home-"));
  const mark = `E2E_HARNESS_HOME=${home}`;
  const models: ScriptedModel[] = [];
  // These hooks run last first, so the project has ended its commands by then.
  onTestFinished(async () => {
    for (const { pid } of processesWith(mark)) killIfAlive(pid);
    await rm(home, { recursive: true, force: true, maxRetries: 10 });
    await Promise.all(models.map((model) => model.close()));
  });

  const project = await scratchProject(files);
  const bin = join(home, "bin");
  const temp = join(home, "tmp");
  await Promise.all([mkdir(bin), mkdir(temp)]);
  const requests: HarnessProject["requests"] = { codex: [], claude: [], pi: [] };
  for (const harness of Object.keys(HOMES) as HarnessName[]) {
    const script = scripts[harness];
    if (!script) continue;
    const model = await startScriptedModel(script);
    models.push(model);
    requests[harness] = model.requests;
    const options = { trusted: [project.dir], retries: codexRetries };
    Object.assign(project.env, await HOMES[harness](home, model, options));
    const launcher = `#!/bin/sh\n${mark} exec ${shellWords([join(PINNED, harness)])} "$@"\n`;
    await writeFile(join(bin, harness), launcher, { mode: 0o700 });
  }
  Object.assign(project.env, {
    HOME: home,
    AWF_HOME: join(home, ".awf"),
    TMPDIR: temp,
    PATH: `${bin}:${project.env.PATH}`,
  });

  return {
    ...project,
    home,
    requests,
    prompts: (harness) => requests[harness].filter(({ step }) => step === 0).map((r) => r.prompt),
    harnessProcesses: () => processesWith(mark).map(({ pid }) => pid),
  };
}
