import {
  type Detection,
  detectCli,
  type Environment,
  HarnessError,
  runCommand,
} from "@awf/harness";
import { loginCommand, oldNodeFailure } from "./failures.ts";
import { payer } from "./payer.ts";

const CLI = { names: ["pi"], install: "npm install -g @earendil-works/pi-coding-agent" };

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
    payer: () => payer(env),
    login: loginCommand(undefined),
  };
}

/** pi has a login for each provider, and lists only the models that it has credentials for. */
async function hasUsableModel(path: string, env: Environment): Promise<boolean | undefined> {
  const { stdout, failure } = await runCommand(path, ["--offline", "--list-models"], { env });
  if (failure === undefined && /^provider\s+model\b/m.test(stdout)) return true;
  return /^No models available/m.test(stdout) ? false : undefined;
}
