import { mkdir, mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Script, startScriptedModel } from "@awf/scripted-model";
import { onTestFinished } from "vitest";
import { prepareOpencodeHome } from "./opencode-home.ts";

/** A folder to work in, and an opencode whose model follows `script`. Both go with the test. */
export async function scratchOpencode(script: Script) {
  const root = await realpath(await mkdtemp(join(tmpdir(), "awf-acp-")));
  const model = await startScriptedModel(script);
  onTestFinished(async () => {
    await rm(root, { recursive: true, force: true, maxRetries: 5 });
    await model.close();
  });
  const folder = async (name: string) => {
    await mkdir(join(root, name));
    return join(root, name);
  };
  const env = await prepareOpencodeHome(await folder("home"), model);
  return { cwd: await folder("project"), env, folder, requests: model.requests };
}
