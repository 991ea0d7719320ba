import { library } from "../../tsup.base.ts";

export default library([
  "src/index.ts",
  "src/child-groups.ts",
  "src/config-loader.ts",
  "src/coordinator.ts",
  "src/decode-text.ts",
  "src/diffs/index.ts",
  "src/figures.ts",
  "src/wording.ts",
  "src/internal.ts",
  "src/inbox/item-states.ts",
  "src/next-steps/index.ts",
  "src/project/compiler.ts",
  "src/report/read-report.ts",
  "src/report/sections.ts",
  "src/service/index.ts",
  "src/spawning/own-awf.ts",
]);
