import { type Script, startScriptedModel } from "@awf/scripted-model";
import { onTestFinished } from "vitest";
import { installStandIn } from "../../harness-cursor/src/test-support/install-stand-in.ts";
import { processesWith } from "./processes.ts";
import { type Files, scratchProject } from "./scratch-project.ts";

/** A scratch project whose `PATH` has the stand-in for Cursor, with `script` as its model. */
export async function cursorProject(script: Script, files: Files) {
  const model = await startScriptedModel(script);
  onTestFinished(model.close);
  const project = await scratchProject(files);
  const { PATH } = await installStandIn(project.home, model);
  project.env.PATH = `${project.env.PATH}:${PATH}`;

  const commandsWith = (variable: string) => processesWith(variable).map(({ command }) => command);

  return {
    ...project,
    requests: model.requests,
    /** The stand-ins, and all that they have started. */
    harnessProcesses: () => commandsWith(`STAND_IN_MODEL_URL=${model.url}`),
    /** Those, and `awf` itself. */
    allProcesses: () => commandsWith(`HOME=${project.home}`),
  };
}
