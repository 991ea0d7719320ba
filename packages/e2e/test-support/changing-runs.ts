import type { Files } from "./scratch-project.ts";
import { watchedProject } from "./waiting-runs.ts";
import { workflowFile } from "./workflow-file.ts";

const PRELUDE = `import { appendFileSync, existsSync } from "node:fs";
const did = (what) => void appendFileSync("did.log", what + "\\n");
`;

/** A workflow in which `did(text)` leaves a trace, and `ask(key, prompt)` is an agent's turn. */
export function tracedFlow(body: string, fields = ""): Files {
  return {
    "flow.ts": `import * as prompts from "./prompts.ts";\n${PRELUDE}${workflowFile(`${fields}
      async run(wf) {
        const ask = async (key, prompt) =>
          (await (await wf.agents.open({ key, runtime: "codex" })).run({ prompt })).outcome.value;
        ${body}
      },`)}`,
  };
}

/** The file that the workflow imports `prompts.first` from. */
export function wording(first: string): Files {
  return { "prompts.ts": `export const first = ${JSON.stringify(first)};` };
}

/** A project whose scripted agents each answer with their prompt. */
export async function tracedProject(files: Files) {
  const project = await watchedProject({
    ...wording("Wirte the notes."),
    "scripts.ts": `import { answer } from "@awf/testing";
      export default { agents: { "*": answer((turn) => turn.prompt) } };`,
    "did.log": "",
    ...files,
  });
  return {
    ...project,
    /** What the workflow has passed to `did`, in every attempt. */
    did: async () => (await project.read("did.log")).split("\n").filter(Boolean),
    /** The run's whole record, to compare before and after a command. */
    record: async (run = "r1") => (await project.awf(["logs", run, "--json"])).stdout,
  };
}
