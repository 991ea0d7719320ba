import { defineWorkflow, z } from "@awf/workflow";

// awf run assistant.ts --id mine
// awf send assistant/mine assistant "What changed in this repository today?"
// awf emit assistant/mine dismiss
export default defineWorkflow({
  meta: { name: "assistant", description: "An agent that you can message for months" },
  args: z.object({ runtime: z.string().default("claude") }),
  events: { dismiss: z.object({}) },

  async run(wf, { runtime }) {
    const assistant = await wf.agents.open({
      key: "assistant",
      runtime,
      instructions: "You help the owner of this folder. Send each answer to them as a message.",
      // Warm for quick replies. After a quiet half hour the run parks, until the next message.
      keepAlive: { window: "30m" },
    });
    const owner = await wf.participants.connect({ key: "owner" });
    await wf.messages.allow({
      between: [assistant, owner],
      purpose: "The owner asks for help, and you answer.",
    });

    await wf.race("dismissed", { dismiss: wf.signal("dismiss") }, { label: "a message" });
    return { turns: wf.usage().length };
  },
});
