import { expect } from "vitest";
import { jsonLines, SLOWLY } from "./awf-process.ts";
import { type Files, type StartOptions, scratchProject } from "./scratch-project.ts";
import { workflowFile } from "./workflow-file.ts";

/** Its agent `a` asks the participant `boss`. The value is the answer, or what `result` makes of it. */
export function asking(result = "answer"): Files {
  return {
    "flow.ts": workflowFile(`async run(wf) {
      const from = await wf.agents.open({ key: "a", runtime: "codex" });
      const to = await wf.participants.connect({ key: "boss" });
      await wf.messages.allow({ from, to, purpose: "Ask." });
      const answer = (await from.run({ prompt: "Go." })).outcome.value;
      return ${result};
    }`),
    "scripts.ts": `import { answer } from "@awf/testing";
      export default { agents: { a: answer(async (turn) =>
        (await turn.send("boss", "Ship?", { awaitReply: true })).text) } };`,
  };
}

export const START = ["run", "flow.ts", "--id", "r1"];
export const ASK = [...START, "--rehearse", "scripts.ts"];
export const CONTINUE = [...START, "--continue"];

/** A scratch project, with ways to watch a run whose process is not the test's. */
export async function watchedProject(files: Files) {
  const project = await scratchProject(files);
  const json = async (args: string[], options?: StartOptions & { input?: string | Uint8Array }) => {
    const { code, stdout } = await project.awf([...args, "--json"], options);
    return { exit: code, ...jsonLines(stdout)[0] };
  };
  return {
    ...project,
    json,
    /** Describes the run once it has `outcome`. */
    async reaches(outcome: string, run = "r1") {
      await expect.poll(async () => (await json(["runs", run])).outcome, SLOWLY).toBe(outcome);
      return json(["runs", run]);
    },
    async entries(type: string, run = "r1") {
      const { stdout } = await project.awf(["logs", run, "--json"]);
      return jsonLines(stdout).filter((entry) => entry.type === type);
    },
  };
}

/** The command on awf's line that starts with `label`. */
export function printedCommand(stderr: string, label = "continue"): string {
  return new RegExp(`^ {2}${label}: (.*)`, "m").exec(stderr)?.[1] ?? "false";
}
