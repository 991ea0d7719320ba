import { type ChildProcess, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import {
  type AwfCommand,
  minimalEnvironment,
  readDotEnv,
  type Variables,
} from "@awf/client/internal/service";
import type { Job, JobMessage, Jobs } from "./jobs.ts";

/** Ends a job whose configuration hangs. All that a job does is safe to cut short and do again. */
const JOB_MS = 300_000;

export interface StartedJob<Kind extends keyof Jobs> {
  readonly child: ChildProcess;
  /** Rejects with the reason if the job fails. */
  readonly report: Promise<Jobs[Kind]["report"]>;
  /** Lifts the job's time limit. */
  liftTimeLimit(): void;
}

/** Does a job, and gives its report. */
export async function spawnJob<Kind extends keyof Jobs>(
  awf: AwfCommand,
  job: Job & { readonly kind: Kind },
  kept: Variables,
): Promise<Jobs[Kind]["report"]> {
  return (await startJob<Kind>(awf, job, kept)).report;
}

/** The job's process has the project's `.env` and `kept`, and nothing of any other project. */
export async function startJob<Kind extends keyof Jobs>(
  { node, awf }: AwfCommand,
  job: Job & { readonly kind: Kind },
  kept: Variables,
): Promise<StartedJob<Kind>> {
  // A wake that needs the file reports what is wrong with it.
  const saved = await readDotEnv(job.project).catch(() => ({}));
  const own = minimalEnvironment();
  const child = spawn(node, [awf, "--service", JSON.stringify(job)], {
    cwd: existsSync(job.project) ? job.project : "/",
    env: { ...saved, ...own, ...kept, AWF_HOME: own.AWF_HOME },
    // What a configuration prints must not get into the caller's JSON.
    stdio: ["ignore", 2, 2, "ipc"],
  });
  const limit = setTimeout(() => child.kill("SIGKILL"), JOB_MS);
  const report = new Promise<Jobs[Kind]["report"]>((resolve, reject) => {
    child.on("error", reject);
    child.on("message", (message: Partial<JobMessage<Kind>> | null) => {
      const answer = message?.awfJob;
      if (answer && "error" in answer) reject(new Error(answer.error));
      else if (answer) resolve(answer.report);
    });
    child.on("close", (code, signal) => {
      clearTimeout(limit);
      const how = child.killed ? `did not finish in ${JOB_MS / 60_000} minutes` : "ended early";
      reject(new Error(`its process ${how} (${signal ?? `exit code ${code}`})`));
    });
  });
  return { child, report, liftTimeLimit: () => clearTimeout(limit) };
}
