import { type GitOptions, git } from "./git.ts";

const TIMEOUT_MS = 5000;

/** The lines of a `[user]` section that give the user's name and address. None if git has neither. */
export async function identitySettings(options: GitOptions): Promise<string[]> {
  const query = ["config", "--get-regexp", "^user\\.(name|email)$"];
  const found = await git(query, { timeoutMs: TIMEOUT_MS, ...options }).catch(() => "");
  return [...found.matchAll(/^user\.(\w+) (.*)/gm)].map(
    ([, key, value]) => `\t${key} = ${JSON.stringify(value)}\n`,
  );
}
