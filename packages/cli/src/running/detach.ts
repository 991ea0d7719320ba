import { spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { AwfError, runRef } from "@awf/core";
import { stdout } from "../terminal/output.ts";
import { shellWords } from "../terminal/shell-words.ts";
import type { Audience } from "./conclude.ts";
import type { AttemptPlan } from "./host-attempt.ts";
import { wakingHere } from "./waking.ts";

/** What a detached process is told. It loads the rest itself. */
export type Handover = Pick<AttemptPlan, "id" | "launch" | "later" | "timeoutMs" | "runRoot">;

export type Verdict =
  { readonly attempt: number } | { readonly code: string; readonly error: string };

/** Starts the attempt in a process that outlives this one, and says so once it is in the record. */
export async function detach(
  { workflow, id, launch, later, timeoutMs, runRoot }: AttemptPlan,
  { json, place }: Pick<Audience, "json" | "place">,
): Promise<number> {
  const ref = runRef(workflow.meta.name, id);
  const logFile = join(runRoot, ref, "wake.log");
  mkdirSync(join(runRoot, ref), { recursive: true });
  const log = openSync(logFile, "a", 0o600);
  const { node, awf } = wakingHere();
  const child = spawn(node, [awf, "--detached"], {
    detached: true,
    stdio: ["ignore", log, log, "ipc"],
  });
  closeSync(log);

  const verdict = await new Promise<Verdict>((resolve, reject) => {
    const error = `The run's process ended before it started. See ${logFile}.`;
    child.on("message", resolve).on("error", reject);
    child.on("disconnect", () => resolve({ code: "internal-error", error }));
    child.send({ id, launch, later, timeoutMs, runRoot } satisfies Handover);
  });
  if ("error" in verdict) throw new AwfError(verdict.code, verdict.error);

  if (json) stdout.json([{ v: 1, ref, attempt: verdict.attempt, outcome: "running" }]);
  else
    stdout.lines([
      `✓ ${ref} runs in the background. End your turn now: its prompts will arrive here.`,
      `  watch: ${shellWords(["awf", "logs", ref, "--follow", ...place])}`,
    ]);
  return 0;
}
