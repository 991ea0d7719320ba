import { mkdirSync, writeFileSync } from "node:fs";
import { Lanes } from "./lanes.ts";
import { listen } from "./listen.ts";
import { lock } from "./lock.ts";
import { log, messageOf, quit } from "./log.ts";
import { readInbox } from "./read-inbox.ts";
import { readSettings } from "./settings.ts";
import { Slack, slackCode } from "./slack.ts";
import { loadState } from "./state.ts";

// Relative, since a socket's path has to be short.
const FOLDER = ".awf/slack-bot";

const refused = (token: string) => (error: unknown) => {
  const code = slackCode(error);
  if (!code) quit(`Slack cannot be reached: ${messageOf(error)}`);
  quit(`Slack refused ${token} (${code}). Copy it again from the app's settings.`);
};

try {
  const settings = readSettings(process.env);
  mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
  writeFileSync(`${FOLDER}/.gitignore`, "*\n");
  await lock(`${FOLDER}/lock`);
  const bot = { settings, slack: new Slack(settings), state: loadState(`${FOLDER}/state.json`) };
  const lanes = new Lanes(bot);

  await bot.slack.checkToken().catch(refused("SLACK_BOT_TOKEN"));
  await listen(bot, lanes).catch(refused("SLACK_APP_TOKEN"));
  const who = settings.allowedUsers?.join(", ") ?? "Anyone in a thread's channel";
  log(`Connected, for the runs in ${process.cwd()}. ${who} may answer.`);
  await readInbox(bot.state, () => lanes.wake());
} catch (error) {
  quit(messageOf(error));
}
