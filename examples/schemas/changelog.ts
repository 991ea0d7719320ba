import { defineWorkflow } from "@awf/workflow";
import Type from "typebox";

export const Entry = Type.Object({
  kind: Type.Enum(["added", "changed", "fixed"]),
  text: Type.String({ maxLength: 100, description: "One line, for users" }),
});

export default defineWorkflow({
  meta: { name: "changelog", description: "Writes the changelog's line for a commit" },
  args: {
    type: "object",
    properties: {
      commit: { type: "string", pattern: "^[0-9a-f]{7,40}$", description: "The commit's hash" },
      runtime: { enum: ["claude", "codex"], default: "claude" },
    },
    required: ["commit"],
  },
  id: ({ commit }) => commit,

  async run(wf, { commit, runtime }) {
    const writer = await wf.agents.open({ key: "writer", runtime });
    const { outcome } = await writer.run({
      prompt: `Read commit ${commit}, and describe it for the changelog.`,
      schema: Entry,
    });
    if (!outcome.answered) return wf.stop(outcome.reason);
    return `${outcome.value.kind}: ${outcome.value.text}`;
  },
});
