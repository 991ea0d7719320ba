import { execFileSync } from "node:child_process";
import { type Script, startScriptedModel } from "@awf/scripted-model";
import { onTestFinished } from "vitest";
import { installStandIn } from "../../harness-cursor/src/test-support/install-stand-in.ts";
import { type Files, scratchProject } from "./scratch-project.ts";

/** A scratch project whose `PATH` has the stand-in for Cursor, with `script` as its model. */
export async function cursorProject(script: Script, files: Files) {
  const model = await startScriptedModel(script);
  onTestFinished(model.close);
  const project = await scratchProject(files);
  const { PATH } = await installStandIn(project.home, model);
  project.env.PATH = `${project.env.PATH}:${PATH}`;

  /** The command lines of the living processes that have this variable in their environment. */
  const processesWith = (variable: string) =>
    execFileSync("ps", ["axeww", "-o", "command="], { encoding: "utf8", maxBuffer: Infinity })
      .split("\n")
      .filter((row) => row.split(" ").includes(variable));

  return {
    ...project,
    requests: model.requests,
    /** The stand-ins, and all that they have started. */
    harnessProcesses: () => processesWith(`STAND_IN_MODEL_URL=${model.url}`),
    /** Those, and `awf` itself. */
    allProcesses: () => processesWith(`HOME=${project.home}`),
  };
}
