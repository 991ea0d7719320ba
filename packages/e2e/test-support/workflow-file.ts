/** The source of a workflow named `flow`. `fields` starts on line 4. */
export function workflowFile(fields: string): string {
  return `import { defineWorkflow, z } from "@awf/workflow";
export default defineWorkflow({
  meta: { name: "flow" },
${fields}
});
`;
}

/** A workflow that logs "waiting" in the stage `hold`, and then waits for ever. */
export const WAITS = workflowFile(`
  report: (value, ending) => "ended " + ending.outcome,
  async run(wf) {
    try {
      await wf.stage("hold", () => (wf.log("waiting"), new Promise(() => {})));
    } finally {
      await new Promise((resolve) => setImmediate(resolve));
      console.log("cleaned up");
    }
  },`);
