import { expect } from "vitest";
import { AWF_BIN, scratchProject, workflowFile } from "./index.ts";
import { startInTmux } from "./tmux.ts";

export const REHEARSE = ["flow.ts", "--rehearse", "scripts.ts", "--id", "r1"];

const UNTIL = `import { existsSync } from "node:fs";
const until = async (file) => { while (!existsSync(file)) await new Promise((r) => setTimeout(r, 20)); };
`;

/**
 * A project whose workflow is `body`, with `script` playing every agent. In both, `until(file)`
 * waits for the test to write that file; `work(key)` opens an agent and gives its answer.
 */
export function rehearsedProject(body: string, script: string, fields = "") {
  return scratchProject({
    "flow.ts": `${UNTIL}${workflowFile(`${fields}async run(wf) {
      const work = async (key, prompt = "Go.") =>
        (await (await wf.agents.open({ key, runtime: "codex" })).run({ prompt })).outcome.value;
      ${body}
    }, present: (value) => "result " + JSON.stringify(value)`)}`,
    "scripts.ts": `${UNTIL}import { answer } from "@awf/testing";
      export default { agents: { "*": answer(async (turn) => { ${script} }) } };`,
  });
}

export async function rehearsedView(
  body: string,
  script: string,
  { flags = [] as string[], columns = 100, rows = 40, fields = "" } = {},
) {
  const project = await rehearsedProject(body, script, fields);
  const command = [process.execPath, AWF_BIN, "run", ...REHEARSE, ...flags];
  const terminal = startInTmux(command, project, { columns, rows });
  return {
    ...terminal,
    project,
    shows: (wanted: string | RegExp) => expect.poll(terminal.screen).toMatch(wanted),
    /** The workflow's value, once it has completed. */
    async result() {
      await expect.poll(terminal.screen).toMatch(/^exited \d/m);
      const [, value] = /^result (.*)\nexited 0/m.exec(terminal.screen()) ?? [];
      expect(value, terminal.screen()).toBeDefined();
      return JSON.parse(value);
    },
  };
}
