import { readdir, realpath } from "node:fs/promises";
import { isAbsolute } from "node:path";
import { setTimeout } from "node:timers/promises";
import {
  asArray,
  asObject,
  asString,
  HarnessError,
  type JsonObject,
  type SessionOptions,
} from "@awf/harness";
import { type Connection, connect } from "../connection.ts";
import { LOGIN } from "../failures.ts";
import { abandoned } from "../session.ts";
import { openingFailure, openThread } from "../thread.ts";
import { threadSettings } from "../thread-settings.ts";
import { configFlags } from "./toml.ts";

const EXIT_GRACE_MS = 5000;

export interface Prepared {
  readonly threadId: string;
  /** The path of the thread's session file. */
  readonly rollout: string;
  /** The arguments that open the thread in the terminal interface. */
  readonly args: readonly string[];
}

/**
 * The terminal interface names a new thread only with its first prompt, and cannot be asked about
 * the user's config. So an app-server runs first, for as long as it takes to find those out.
 */
export async function prepare(
  executable: string,
  options: SessionOptions,
  hooks: JsonObject,
): Promise<Prepared> {
  const { signal } = options;
  if (signal.aborted) throw abandoned();
  const child = options.spawn(executable, ["app-server", ...configFlags(hooks)]);
  const kill = () => void child.end();
  signal.addEventListener("abort", kill);
  try {
    const handlers = { onRequest: () => false, onNotification() {}, onClose() {} };
    const prepared = await inquire(connect(child, handlers), options, hooks);
    // A thread has one writer, and this one lets go at the end of its input.
    child.closeInput();
    await Promise.race([child.exited, setTimeout(EXIT_GRACE_MS, undefined, { ref: false })]);
    return prepared;
  } catch (error) {
    throw signal.aborted ? abandoned() : error;
  } finally {
    signal.removeEventListener("abort", kill);
    await child.end();
  }
}

async function inquire(
  connection: Connection,
  options: SessionOptions,
  hooks: JsonObject,
): Promise<Prepared> {
  async function request(method: string, params: JsonObject): Promise<JsonObject> {
    const response = await connection.request(method, params);
    if ("result" in response) return response.result;
    throw new HarnessError(openingFailure(response.failure, undefined));
  }

  const { cwd, model } = options;
  const threadId = await openThread(connection, options);
  const [{ thread }, read, listed, models, { account, requiresOpenaiAuth }] = await Promise.all([
    request("thread/read", { threadId }),
    request("config/read", { cwd, includeLayers: true }),
    request("hooks/list", { cwds: [cwd] }),
    request("model/list", { includeHidden: true }),
    request("account/read", {}),
  ]);
  if (!account && requiresOpenaiAuth === true) {
    throw new HarnessError({ reason: "codex is not logged in.", retryable: false, login: LOGIN });
  }
  const rollout = asString(asObject(thread)?.path);
  if (rollout === undefined) {
    const reason = "codex names no session file for its thread. Update codex and try again.";
    throw new HarnessError({ reason, retryable: false });
  }

  const settings = threadSettings(options, asObject(read.config) ?? {});
  const config = configFlags({
    ...asObject(settings.config),
    // That question tool would wait on the screen. The other one can be answered by a paste.
    "features.default_mode_request_user_input": undefined,
    approvals_reviewer: settings.approvalsReviewer,
    ...hooks,
    "hooks.state": trustInOwnHooks(listed),
    projects: await trustWithoutEffect(read, await realpath(cwd)),
    "tui.terminal_title": ["run-state", "activity"],
    // Each of these offers would wait for an answer.
    check_for_update_on_startup: false,
    "notice.hide_rate_limit_model_nudge": true,
    "notice.model_migrations": upgradesOf(models),
  });
  const args = [
    ...["resume", threadId, `--cd=${cwd}`],
    // A daemon would outlive the pane, and run commands in its first client's environment.
    "--no-daemon",
    `--sandbox=${settings.sandbox}`,
    `--ask-for-approval=${settings.approvalPolicy}`,
    ...(model === undefined ? [] : [`--model=${model}`]),
    ...config,
  ];
  return { threadId, rollout, args };
}

function upgradesOf({ data }: JsonObject): JsonObject {
  return Object.fromEntries(
    asArray(data).map((each) => [asObject(each)?.model, asObject(each)?.upgrade]),
  );
}

/** `--dangerously-bypass-hook-trust` would also run those that the user has not reviewed. */
function trustInOwnHooks({ data }: JsonObject): JsonObject {
  const all = asArray(asObject(asArray(data)[0])?.hooks).map((hook) => asObject(hook) ?? {});
  const own = all.filter(({ source }) => source === "sessionFlags");
  return Object.fromEntries(own.map((hook) => [hook.key, { trusted_hash: hook.currentHash }]));
}

/**
 * Spares the question of trust where nothing hangs on it. Where the folder has settings for codex
 * that trust would turn on, or the user has withheld it, the question is left to a person.
 */
async function trustWithoutEffect(
  { config, layers }: JsonObject,
  cwd: string,
): Promise<JsonObject | undefined> {
  const withheld = Object.entries(asObject(asObject(config)?.projects) ?? {}).some(
    ([path, project]) =>
      `${cwd}/`.startsWith(`${path}/`) && asObject(project)?.trust_level === "untrusted",
  );
  const off = asArray(layers).filter((layer) => asObject(layer)?.disabledReason);
  const folders = off.map((layer) => String(asObject(asObject(layer)?.name)?.dotCodexFolder));
  // The sandbox of another codex makes an empty one, for as long as a command runs.
  const contents = await Promise.all(folders.map((folder) => readdir(folder).catch(() => [])));
  const matters = contents.some((names) => names.length > 0) || !folders.every(isAbsolute);
  return withheld || matters ? undefined : { [cwd]: { trust_level: "trusted" } };
}
