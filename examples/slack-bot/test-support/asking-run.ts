import { inbox } from "@awf/client";
import { scratchProject, workflowFile } from "@awf/e2e";
import { startSlack } from "./slack-stand-in.ts";

export const REF = "flow/r1";

const FLOW = workflowFile(`
  args: z.object({ channel: z.string().optional(), timeout: z.string().optional() }),
  async run(wf, { channel, timeout }) {
    const analyst = await wf.agents.open({ key: "analyst", runtime: "codex" });
    const boss = await wf.participants.connect({ key: "boss", labels: channel ? { channel } : {} });
    await wf.messages.allow({ between: [analyst, boss], purpose: "Report and ask.", timeout });
    return (await analyst.run({ prompt: "Go." })).outcome.value;
  },`);

/**
 * A stand-in, and a project in which `analyst` has a route to the participant `boss`. `script` is the
 * body of the agent's turn, with `tell(text)` and `ask(text, options?)`, which gives the answer.
 */
export async function askingProject(script: string) {
  const project = await scratchProject({
    "flow.ts": FLOW,
    "scripts.ts": `import { answer } from "@awf/testing";
      export default {
        agents: { analyst: answer(async (turn) => {
          const tell = (text) => turn.send("boss", text);
          const ask = async (text, options) =>
            (await turn.send("boss", text, { awaitReply: true, options })).text ?? "nothing";
          ${script}
        }) },
        messages: { analyst: () => {} },
      };`,
  });
  const items = (run = REF) => inbox({ cwd: project.dir, run });
  return {
    project,
    slack: await startSlack(),
    /** Starts the run, and resolves once it has asked its first question. */
    async start(id = "r1", args: object = {}) {
      const flags = ["--id", id, "--rehearse", "scripts.ts", "--args", JSON.stringify(args)];
      const run = project.start(["exec", "flow.ts", ...flags]);
      await run.printed("analyst asks");
      return run;
    },
    /** What holders have said to the run, in order. */
    async heard(run?: string) {
      return (await items(run)).flatMap((item) => {
        if (item.kind === "answered") return [`${item.author} answers ${item.id}: ${item.answer}`];
        return item.kind === "message" && item.via
          ? [`${item.author ?? item.from}: ${item.text}`]
          : [];
      });
    },
  };
}
