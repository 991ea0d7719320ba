import { defineWorkflow, z } from "@awf/workflow";

export const Announcement = z.object({ headline: z.string() });

export default defineWorkflow({
  meta: { name: "announce" },
  args: z.object({ runtime: z.string().default("claude") }),

  async run(wf, { runtime }) {
    await wf.exec("echo 'Built version 2.0' >> builds.log", { reject: true });

    const writer = await wf.agents.open({ key: "writer", runtime });
    const owner = await wf.participants.connect({ key: "owner" });
    await wf.messages.allow({ from: writer, to: owner, purpose: "Ask for the release day." });

    const { outcome } = await writer.run({
      prompt: "Write a one-line announcement of version 2.0. Ask the owner which day it ships.",
      schema: Announcement,
    });
    return outcome.answered ? outcome.value : wf.stop(outcome.reason);
  },

  present: ({ headline }) => headline,
});
