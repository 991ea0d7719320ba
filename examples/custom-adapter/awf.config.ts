import { defineConfig } from "@awf/workflow";
import { codexExec } from "./codex-exec.ts";

export default defineConfig({
  harnesses: [codexExec],
  runtimes: { reader: { harness: "codex-exec" } },
});
