import { pathToFileURL } from "node:url";
import { type GitOptions, git } from "../git.ts";
import { type GitFolders, isAgentWritable } from "./git-folders.ts";

const ALWAYS: Readonly<Record<string, string>> = {
  "core.hookspath": "/dev/null",
  "core.fsmonitor": "",
  // The agent can write these among the refs and objects, to make a commit seem to hold other files.
  "core.usereplacerefs": "false",
  "core.commitgraph": "false",
  "submodule.recurse": "false",
  "diff.submodule": "short",
  "status.submodulesummary": "false",
  "gc.auto": "0",
  "maintenance.auto": "false",
};

/**
 * The settings that name a command for git to run in the tree, each with a safe replacement. Even
 * `npx x` or `python -m x` runs a file from the tree, so a command's text cannot prove it safe.
 * Turning off a `required` filter makes git fail, rather than store a file unfiltered.
 */
const COMMANDS: readonly (readonly [key: RegExp, instead: string])[] = [
  [/^filter\..*\.(?:clean|smudge|process)$/s, ""],
  [/^merge\..*\.driver$/s, "git merge-file --marker-size=%L %A %O %B || exit 1"],
  [/^diff\..*\.textconv$/s, "cat"],
  [/^(?:diff\.external|(?:diff|hook|trailer)\..*\.(?:command|cmd)|lfs\.extension\..*)$/s, ""],
];
const KNOWN_COMMAND =
  /^(?:true|cat|git[- ]lfs (?:clean|smudge|filter-process)(?: --skip| --| %f)*|"?(?:\/usr(?:\/local)?\/bin\/|\/opt\/homebrew\/bin\/)?git-crypt"? (?:clean|smudge|diff))$/;
const SIGNER = /^gpg\.(?:.*\.)?program$/;

/**
 * Harmless settings that git and projects keep beside a checkout: they run nothing and name no path
 * to follow.
 */
const INERT =
  /^(?:core\.(?:sparsecheckout(?:cone)?|bare|autocrlf|eol|whitespace|ignorecase|filemode)|index\.sparse|user\.(?:name|email)|blame\.ignorerevsfile|alias\.(?!lfs).*|(?:advice|color|fetch|pull|push|rebase)\..*)$/s;

export interface Setting {
  /** The file that holds it, as git names it. Absent for one from the environment. */
  readonly file?: string;
  readonly key: string;
  readonly value: string;
}

/** Every setting that git reads in `options.cwd`, in order. Listing them runs nothing. */
export async function listSettings(options: GitOptions): Promise<Setting[]> {
  const listed = await git(["config", "--list", "--show-origin", "-z"], options);
  return [...listed.matchAll(/(?:file:([^\0]*)|[^\0]*)\0([^\n\0]*)\n?([^\0]*)\0/g)].map(
    ([, file, key = "", value = ""]) => ({ file, key, value }),
  );
}

/**
 * The `-c` options with which git runs nothing from the tree. Throws if no options can ensure that.
 */
export async function safeSettings(folders: GitFolders, options: GitOptions): Promise<string[]> {
  const safe = new Map(Object.entries(ALWAYS));
  // `.lfsconfig` could name any server, so git-lfs gets only what the repository already has.
  safe.set("lfs.url", pathToFileURL(folders.common).href).set("lfs.skipdownloaderrors", "true");

  for (const { file, key, value } of await listSettings(options)) {
    const instead = COMMANDS.find(([pattern]) => pattern.test(key))?.[1];
    const isHandled = instead !== undefined || key in ALWAYS || INERT.test(key);
    if (!isHandled && file !== undefined && isAgentWritable(file, folders)) {
      throw new Error(
        `${file} sets ${JSON.stringify(key)}, and a sandboxed agent may have written that file. Remove the setting, or move it to ${folders.common}/config`,
      );
    }
    if (SIGNER.test(key) && /^[^/~].*\//s.test(value)) safe.set(key, "");
    if (instead === undefined || KNOWN_COMMAND.test(value)) continue;
    // With an "=" or bytes that are not UTF-8, `-c` would set another key and leave this one on.
    if (/[=\uFFFD]/.test(key))
      throw new Error(
        `git's setting ${JSON.stringify(key)} cannot be turned off. Remove it from ${file}`,
      );
    safe.set(key, instead);
  }
  return [...safe].flatMap(([key, value]) => ["-c", `${key}=${value}`]);
}
