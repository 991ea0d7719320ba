export type Variables = Readonly<Record<string, string | undefined>>;

/**
 * What git sets for its hooks and aliases, to tie them to one repository: the names that
 * `git rev-parse --local-env-vars` prints, and the two that a server's hooks get. `GIT_CONFIG_COUNT`
 * is not here, since only the user sets it, often to pass `safe.directory` or a credential.
 */
const REPOSITORY_VARIABLES: ReadonlySet<string> = new Set([
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_COMMON_DIR",
  "GIT_CONFIG",
  "GIT_CONFIG_PARAMETERS",
  "GIT_DIR",
  "GIT_GRAFT_FILE",
  "GIT_IMPLICIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_INTERNAL_SUPER_PREFIX",
  "GIT_NAMESPACE",
  "GIT_NO_REPLACE_OBJECTS",
  "GIT_OBJECT_DIRECTORY",
  "GIT_PREFIX",
  "GIT_QUARANTINE_PATH",
  "GIT_REPLACE_REF_BASE",
  "GIT_SHALLOW_FILE",
  "GIT_WORK_TREE",
]);

/** No person is there to answer a prompt, and awf parses what git prints. */
const UNATTENDED: Variables = {
  GIT_TERMINAL_PROMPT: "0",
  GIT_ASKPASS: "",
  SSH_ASKPASS_REQUIRE: "never",
  GCM_INTERACTIVE: "never",
  GPG_TTY: undefined,
  GIT_EDITOR: ":",
  GIT_SEQUENCE_EDITOR: ":",
  GIT_MERGE_AUTOEDIT: "no",
  LANGUAGE: "en",
  GIT_GLOB_PATHSPECS: undefined,
  GIT_ICASE_PATHSPECS: undefined,
  GIT_LITERAL_PATHSPECS: undefined,
  GIT_NOGLOB_PATHSPECS: undefined,
};

/** With these gone, git finds its repository from the folder that it runs in. */
export function withoutRepositoryVariables(env: Variables): Record<string, string | undefined> {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLES.has(name)),
  );
}

/** For the git commands that awf itself runs. */
export function ownEnvironment(env: Variables): Variables {
  return { ...withoutRepositoryVariables(env), ...UNATTENDED };
}
