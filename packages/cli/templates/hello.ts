import { defineWorkflow, z } from "@awf/workflow";

export const Greeting = z.object({ text: z.string().describe("The greeting, in one line") });

export default defineWorkflow({
  meta: { name: "hello", description: "A writer greets someone, after asking an editor" },
  // Each field is a flag: awf run hello.ts -- --name team
  args: z.object({
    name: z.string().default("world").describe("Whom to greet"),
    runtime: z.string().default("claude").describe("The coding agent to use"),
  }),

  async run(wf, { name, runtime }) {
    const writer = await wf.agents.open({ key: "writer", runtime });
    const editor = await wf.agents.open({
      key: "editor",
      runtime,
      instructions: "You choose the tone of everything that this team writes.",
    });
    await wf.messages.allow({ from: writer, to: editor, purpose: "Ask which tone to take." });

    const { outcome } = await writer.run({
      prompt: `Write a greeting for ${name}. Find out the right tone first.`,
      schema: Greeting,
      timeout: "5m",
    });
    return outcome.answered ? outcome.value : wf.stop(outcome.reason);
  },

  present: ({ text }) => text,
});
