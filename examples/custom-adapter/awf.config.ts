import { defineConfig } from "@awf/workflow";
import { opencode } from "./opencode.ts";

export default defineConfig({
  harnesses: [opencode],
  runtimes: { reader: { harness: "opencode" } },
});
