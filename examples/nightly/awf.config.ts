import { defineConfig } from "@awf/workflow";

export default defineConfig({
  notify: [{ command: ["tee", "-a", "notifications.jsonl"] }],
});
