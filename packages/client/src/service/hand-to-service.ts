import type { Launch } from "@awf/core";
import { readDotEnv } from "../project/dot-env.ts";
import type { Variables } from "./protocol.ts";
import { tellService } from "./tell-service.ts";

/**
 * Makes the service responsible for waking a run, with `variables`. With `start`, starts the
 * service if none is running. Never rejects: false means that no service answered.
 */
export async function handToService(
  { runRoot, ref }: { readonly runRoot: string; readonly ref: string },
  { cwd, waking }: Pick<Launch, "cwd" | "waking">,
  variables: Variables,
  start = true,
): Promise<boolean> {
  // A value from `.env` is read anew at each wake, so that correcting it there takes effect.
  const saved: Variables = await readDotEnv(cwd).catch(() => ({}));
  const own = Object.entries(variables).filter(([name, value]) => saved[name] !== value);
  const keep = { ref, variables: Object.fromEntries(own) };
  return tellService({ runRoot, project: cwd, keep }, { start, awf: waking });
}
