import { defineWorkflow, z } from "@awf/workflow";

export default defineWorkflow({
  meta: { name: "greet", description: "Greets a new user" },
  args: z.object({ user: z.string() }),
  run: (_wf, { user }) => `Welcome, ${user}!`,
});
