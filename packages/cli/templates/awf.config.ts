import { defineConfig } from "@awf/workflow";

export default defineConfig({
  // Inside the project, your own test runner and editor would find the worktrees' files.
  worktrees: { root: "~/.awf/worktrees" },
});
