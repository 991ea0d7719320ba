import { defineConfig } from "@awf/workflow";

export default defineConfig({
  notify: [
    { url: process.env.NTFY_URL, format: "ntfy", quiet: "23:00-07:00" },
    { url: process.env.SLACK_WEBHOOK_URL, format: "slack", on: ["failed", "completed"] },
    { command: ["tee", "-a", "notifications.jsonl"] },
  ],
});
