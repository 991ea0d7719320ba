import { thisAwf } from "@awf/client/internal/own-awf";
import { askService, type ServiceStatus, serviceLog } from "@awf/client/internal/service";
import { AwfError } from "@awf/core";
import { localTime } from "../terminal/local-time.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { headline } from "../terminal/quoting.ts";
import { runServiceHere } from "./service-process.ts";

interface ServiceOptions {
  readonly action: "run" | "status" | "stop" | "install" | "uninstall";
  readonly print?: boolean;
  readonly json?: boolean;
}

/** Not loaded by `awf service run`, which stays in memory. */
const installing = () => import("@awf/runner/internal/service-install");

export async function service({ action, print, json = false }: ServiceOptions): Promise<number> {
  if (print && action !== "install") throw new AwfError("usage", "--print goes with install.");
  if (action === "run") return runServiceHere(true);
  if (action === "status") return status(json);
  if (action === "stop") return stop(json);
  return action === "install" ? install(print === true, json) : uninstall(json);
}

async function status(json: boolean): Promise<number> {
  const running = await askService("status", {});
  const installed = (await installing()).installedFile();
  if (json) stdout.json([{ v: 1, running: running !== undefined, ...running, installed }]);
  else
    stdout.lines([
      ...(running ? runningLines(running) : ["✗ the service is not running"]),
      installed === undefined
        ? "  not installed: `awf service install` has it run after a reboot too"
        : `  installed: ${installed}`,
    ]);
  return running ? 0 : 1;
}

function runningLines({ pid, startedAt, stays, records }: ServiceStatus): string[] {
  return [
    `✓ the service has run since ${localTime(startedAt)}, as process ${pid}`,
    ...records.flatMap(({ runRoot, nextAt, kept, page, problem }) => [
      `  ${runRoot}`,
      ...(nextAt === undefined ? [] : [`    next due: ${localTime(nextAt)}`]),
      ...(kept.length === 0 ? [] : [`    keeps the variables of: ${kept.join(", ")}`]),
      ...(page === undefined ? [] : [`    serves the page: ${page.url}/#token=${page.token}`]),
      ...(problem === undefined ? [] : headline(`    failed: ${problem}`)),
    ]),
    ...(stays
      ? []
      : ["  it leaves when there is nothing more to wait for", `  log: ${serviceLog()}`]),
  ];
}

async function stop(json: boolean): Promise<number> {
  const news = await askService("stop", {});
  const forgotten = news?.flatMap(({ keep }) => keep?.ref ?? []) ?? [];
  if (json) stdout.json([{ v: 1, stopped: news !== undefined, forgotten }]);
  else stdout.lines([news ? "✓ the service has stopped" : "· the service was not running"]);
  if (forgotten.length > 0)
    stderr.lines([
      `! It kept the variables of ${forgotten.join(", ")}. Their next wakes use the waker's, or the project's .env.`,
    ]);
  return 0;
}

async function install(print: boolean, json: boolean): Promise<number> {
  const { installation, installService } = await installing();
  const { missingLoginVariables } = await import("@awf/runner/internal/schedules");
  const missingVariables = await missingLoginVariables(process.cwd());
  const { file, text, advice } = print ? installation(thisAwf()) : await installService(thisAwf());
  if (json) stdout.json([{ v: 1, file, text, installed: !print, missingVariables }]);
  else if (print) stdout.lines([text.trimEnd()]);
  else
    stdout.lines([
      `✓ the service is installed and started: ${file}`,
      ...(advice ? [`  ${advice}`] : []),
    ]);
  if (missingVariables.length > 0)
    stderr.lines([
      `! Schedules, and wakes after a reboot, will not have ${missingVariables.join(", ")}. Put what they need in each project's .env.`,
    ]);
  return 0;
}

async function uninstall(json: boolean): Promise<number> {
  const file = await (await installing()).uninstallService();
  if (json) stdout.json([{ v: 1, removed: file ?? null }]);
  else stdout.lines([file === undefined ? "· the service was not installed" : `✓ removed ${file}`]);
  return 0;
}
