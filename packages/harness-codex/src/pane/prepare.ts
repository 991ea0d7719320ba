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
import { endGracefully } from "@awf/harness/internal";
import { type Call, type Connection, connect } from "../connection.ts";
import { abandoned, LOGIN } from "../failures.ts";
import { type Hide, mcpSettings, startupOf } from "../mcp.ts";
import { openingRequests, openThread, trustInOwnHooks } from "../thread.ts";
import { threadSettings } from "../thread-settings.ts";
import { configFlags } from "../toml.ts";

const EXIT_GRACE_MS = 5000;
/**
 * Longer than codex's own limit. Needed because codex never reports a server that an administrator
 * forbids.
 */
const SERVER_TIMEOUT_MS = 35_000;

export interface Prepared {
  readonly threadId: string;
  /** The path of the thread's session file. */
  readonly rollout: string;
  /** The arguments that open the thread in the terminal interface. */
  readonly args: readonly string[];
}

/**
 * Runs a short-lived app-server to open the thread and read the user's config. The terminal
 * interface cannot be asked about the config, and names a new thread only with its first prompt.
 */
export async function prepare(
  executable: string,
  options: SessionOptions,
  hooks: JsonObject,
  hide: Hide,
): Promise<Prepared> {
  const { signal } = options;
  if (signal.aborted) throw abandoned();
  const child = options.spawn(executable, ["app-server", ...configFlags(hooks)]);
  const kill = () => void child.end();
  signal.addEventListener("abort", kill);
  try {
    const { onNotification, started } = watchServers(options);
    const connection = connect(child, { onRequest: () => false, onNotification, onClose() {} });
    const prepared = await readSetup(connection, options, hooks, hide);
    await Promise.race([started, child.exited]);
    // A thread can have only one writer. The app-server releases the thread when its input closes.
    await endGracefully(child, EXIT_GRACE_MS);
    return prepared;
  } catch (error) {
    throw signal.aborted ? abandoned() : error;
  } finally {
    signal.removeEventListener("abort", kill);
    await child.end();
  }
}

/**
 * Tries each MCP server here, because the terminal interface reports a failure only on its screen.
 */
function watchServers({ mcp = {}, warn }: SessionOptions) {
  const starting = new Set(Object.keys(mcp));
  let allStarted = () => {};
  const started = new Promise<void>((resolve) => {
    allStarted = resolve;
  });
  if (starting.size === 0) allStarted();
  function onNotification(call: Call): void {
    const startup = startupOf(call, mcp);
    if (startup?.warning) warn?.(startup.warning);
    if (startup && starting.delete(startup.name) && starting.size === 0) allStarted();
  }
  const tooLong = setTimeout(SERVER_TIMEOUT_MS, undefined, { ref: false });
  return { onNotification, started: Promise.race([started, tooLong]) };
}

async function readSetup(
  connection: Connection,
  options: SessionOptions,
  hooks: JsonObject,
  hide: Hide,
): Promise<Prepared> {
  const request = openingRequests(connection);
  const { cwd, model } = options;
  const threadId = await openThread(connection, options);
  const [{ thread }, read, trust, models, { account, requiresOpenaiAuth }] = await Promise.all([
    request("thread/read", { threadId }),
    request("config/read", { cwd, includeLayers: true }),
    trustInOwnHooks(connection, cwd),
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
    // `request_user_input` would wait on the screen. The async question tool can be answered by a
    // paste.
    "features.default_mode_request_user_input": undefined,
    approvals_reviewer: settings.approvalsReviewer,
    ...mcpSettings(options.mcp ?? {}, asObject(read.config) ?? {}, hide),
    ...hooks,
    ...trust,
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

/**
 * Trusts the folder when trust would change nothing, so that codex does not ask. A person must
 * answer if the folder has codex settings that trust would turn on, or if the user marked it
 * untrusted.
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
  // Ignore an empty `.codex`: another codex's sandbox creates one while a command runs.
  const contents = await Promise.all(folders.map((folder) => readdir(folder).catch(() => [])));
  const matters = contents.some((names) => names.length > 0) || !folders.every(isAbsolute);
  return withheld || matters ? undefined : { [cwd]: { trust_level: "trusted" } };
}
