import { execFile } from "node:child_process";
import { type Detection, detectCli, type Environment, HarnessError } from "@awf/harness";
import { loginCommand, oldNodeFailure } from "./failures.ts";

const CLI = { names: ["pi"], install: "npm install -g @earendil-works/pi-coding-agent" };
const LISTING_TIMEOUT_MS = 20_000;

export async function detectPi(env: Environment): Promise<Detection> {
  const cli = await detectCli(CLI, env);
  if (!cli.found) return cli;
  return {
    ...cli,
    version: () =>
      cli.version().catch((cause: unknown) => {
        const failure = oldNodeFailure(String(cause));
        throw failure ? new HarnessError(failure, { cause }) : cause;
      }),
    loggedIn: () => hasUsableModel(cli.path, env),
    login: loginCommand(undefined),
  };
}

/** pi logs in to each provider apart, and lists only the models that it has credentials for. */
function hasUsableModel(path: string, env: Environment): Promise<boolean | undefined> {
  const options = { env, timeout: LISTING_TIMEOUT_MS, killSignal: "SIGKILL" } as const;
  return new Promise((resolve) => {
    const child = execFile(path, ["--offline", "--list-models"], options, (error, stdout) => {
      if (error === null && /^provider\s+model\b/m.test(stdout)) return resolve(true);
      resolve(/^No models available/m.test(stdout) ? false : undefined);
    });
    child.stdin?.end();
  });
}
