import { fileURLToPath } from "node:url";
import { AwfProcess } from "@awf/e2e/awf-process";
import { onTestFinished } from "vitest";
import type { SlackStandIn } from "./slack-stand-in.ts";
import { APP_TOKEN, BOT_TOKEN } from "./workspace.ts";

const BOT = fileURLToPath(new URL("../dist/main.js", import.meta.url));

interface Project {
  readonly dir: string;
  readonly env: NodeJS.ProcessEnv;
}

/** Call it inside a test. Starts the built bot in the project's folder, always on the stand-in. */
export function spawnBot(project: Project, slack: SlackStandIn, env: NodeJS.ProcessEnv = {}) {
  const bot = new AwfProcess([process.execPath, BOT], project.dir, {
    ...project.env,
    SLACK_BOT_TOKEN: BOT_TOKEN,
    SLACK_APP_TOKEN: APP_TOKEN,
    ...env,
    SLACK_API_URL: slack.url,
  });
  onTestFinished(() => killBot(bot));
  return bot;
}

/** As `spawnBot`, and resolves once the bot is connected. */
export async function startBot(...args: Parameters<typeof spawnBot>): Promise<AwfProcess> {
  const bot = spawnBot(...args);
  await bot.printed("Connected");
  return bot;
}

export async function killBot(bot: AwfProcess): Promise<void> {
  bot.kill("SIGKILL");
  await bot.finished;
}
