import { defineWorkflow } from "@awf/workflow";

export default defineWorkflow({
  meta: { name: "sleeping" },
  run: (wf) => wf.sleep("night", "8h"),
});
