export interface Settings {
  readonly botToken: string;
  readonly appToken: string;
  /** For a participant whose labels name no channel. */
  readonly channel?: string;
  /** Member ids. Absent: everyone who can write in the thread. */
  readonly allowedUsers?: readonly string[];
  readonly apiUrl?: string;
}

export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const token = (name: string, prefix: string, where: string) => {
    const value = env[name]?.trim();
    if (value?.startsWith(prefix)) return value;
    throw new Error(`Set ${name} to the token that starts with ${prefix}, from ${where}.`);
  };
  return {
    botToken: token("SLACK_BOT_TOKEN", "xoxb-", "the app's OAuth & Permissions page"),
    appToken: token("SLACK_APP_TOKEN", "xapp-", "Basic Information, under App-Level Tokens"),
    channel: env.SLACK_CHANNEL?.trim() || undefined,
    allowedUsers: memberIds(env.SLACK_ALLOWED_USERS),
    apiUrl: env.SLACK_API_URL || undefined,
  };
}

/** An empty list is refused, since a variable that failed to expand must not let everyone in. */
function memberIds(list: string | undefined): string[] | undefined {
  const ids = list?.split(/[\s,]+/).filter((id) => id !== "");
  if (!ids || (ids.length > 0 && ids.every((id) => /^[UW][A-Z0-9]+$/.test(id)))) return ids;
  throw new Error(
    `SLACK_ALLOWED_USERS takes member ids, such as U012AB3CD,U045EF6GH, not "${list}". A profile's menu has "Copy member ID".`,
  );
}
