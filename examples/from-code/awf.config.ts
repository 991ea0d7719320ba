import { defineConfig } from "@awf/workflow";

export default defineConfig({
  workflows: ["./greet.ts", { file: "../ci-fixer/ci-fixer.ts", sandbox: { write: ["."] } }],
});
