import {
  asObject,
  asString,
  detectCli,
  type Environment,
  type Harness,
  type HarnessProcess,
  NO_USAGE,
  parseJsonLine,
  requireCli,
  type Session,
  type SessionOptions,
  type TurnEnding,
  type TurnEvent,
} from "@awf/harness";

const detect = (env: Environment) =>
  detectCli({ names: ["codex"], install: "npm install --global @openai/codex" }, env);

/** Runs `codex exec` once for each turn. */
export const codexExec: Harness = {
  name: "codex-exec",
  efforts: [],
  resumes: true,
  detect,
  open: async (options) => openSession(await requireCli("codex", detect(options.env)), options),
};

function openSession(codex: string, options: SessionOptions): Session {
  // codex names the session in its first turn.
  let id = options.resume?.id ?? "";
  let child: HarnessProcess | undefined;
  const release = async () => child?.end();

  async function* run(prompt: string): AsyncGenerator<TurnEvent, TurnEnding> {
    child = options.spawn(codex, [...flagsFor(options), ...(id ? ["resume", id] : []), "-"]);
    // UTF-8 has no half of a surrogate pair, so the prompt arrives well-formed.
    child.write(prompt);
    child.closeInput();
    for await (const line of child.lines) {
      const { type, thread_id, item, error } = parseJsonLine(line) ?? {};
      const { text, command, type: itemType } = asObject(item) ?? {};
      if (type === "thread.started") id = String(thread_id);
      if (type === "item.started" && command)
        yield { kind: "tool", name: "shell", text: String(command) };
      if (type === "item.completed" && itemType === "agent_message")
        yield { kind: "text", text: String(text) };
      if (type === "turn.completed") return { kind: "completed" };
      if (type === "turn.failed") return failed(asString(asObject(error)?.message) ?? line);
    }
    return failed(`codex stopped short. ${(await child.exited).stderr}`);
  }

  return {
    get ref() {
      return { id, cwd: options.cwd };
    },
    async *turn(prompt, signal) {
      signal.addEventListener("abort", release);
      const ending = signal.aborted ? undefined : yield* run(prompt);
      signal.removeEventListener("abort", release);
      await release();
      const interrupted = !ending || signal.aborted;
      yield {
        kind: "ending",
        ending: interrupted ? { kind: "interrupted" } : ending,
        usage: NO_USAGE,
      };
    },
    release,
  };
}

function flagsFor({ model, channel, permissions }: SessionOptions): string[] {
  const full = permissions.level === "full";
  // `wfa` reaches the run by writing in the channel.
  const writable = full ? [] : [channel, ...permissions.write];
  return [
    ...["exec", "--json", "--skip-git-repo-check"],
    ...["--sandbox", full ? "danger-full-access" : "workspace-write"],
    ...writable.flatMap((folder) => ["--add-dir", folder]),
    ...["-c", `sandbox_workspace_write.network_access=${full || permissions.network}`],
    // A login shell would reset PATH, and lose `wfa`.
    ...["-c", "allow_login_shell=false"],
    ...(model ? [`--model=${model}`] : []),
  ];
}

/** What awf does next depends on the kind of failure, so tell the kinds apart. */
function failed(reason: string): TurnEnding {
  const final = { kind: "failed", reason, retryable: false } as const;
  if (/no rollout found/.test(reason)) return { ...final, sessionLost: true };
  if (/\b401\b/.test(reason)) return { ...final, login: "codex login" };
  if (/\b429\b|usage limit/.test(reason)) return { ...final, retryable: true, limited: true };
  return { ...final, retryable: /stopped short|high demand|disconnected/.test(reason) };
}
